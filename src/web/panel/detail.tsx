import type { VNode } from 'preact';
import type { Feedback } from '../../core/feedback/schema.ts';
import { Card } from '../item/card.tsx';
import { History } from '../item/history.tsx';
import { Thread } from '../item/thread.tsx';
import { Link } from '../parts/link.tsx';
import { Pending } from '../parts/states.tsx';
import { address, go } from '../state/address.ts';
import { useLive } from '../state/live.ts';
import { api } from '../state/session.ts';

/** One item in full. It stays when the item leaves the list. `known` shows until it has loaded. */
export function Detail({ id, known }: { id: string; known?: Feedback }): VNode {
  const { data: item = known, error } = useLive(
    (signal) => api.feedback.get(id, { signal }),
    [id],
    // The address may spell an id loosely, as `fb-12`.
    ({ feedbackId = '' }) => numberIn(feedbackId) === numberIn(id),
  );

  return (
    <section class="detail stack" aria-label="Item">
      <div class="line">
        {item && (
          <Link to={{ chat: item.workflowId }} class="clipped">
            {item.workflowId}
          </Link>
        )}
        <button
          class="quiet"
          data-key="Escape"
          onClick={() => go({ ...address.value, item: undefined })}
        >
          Close <kbd>Esc</kbd>
        </button>
      </div>
      {item ? (
        <>
          <Card item={item}>
            <Thread item={item} />
          </Card>
          <History item={item} />
        </>
      ) : (
        <Pending error={error} />
      )}
    </section>
  );
}

function numberIn(id: string): number {
  return Number(id.replace(/\D+/, ''));
}
