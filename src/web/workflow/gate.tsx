import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { WorkflowState } from '../../core/workflow/schema.ts';
import { Dialog } from '../parts/dialog.tsx';
import { DraftField } from '../parts/draft-field.tsx';
import { Link } from '../parts/link.tsx';
import { useDraft } from '../state/drafts.ts';
import { useLive } from '../state/live.ts';
import { api } from '../state/session.ts';

const NAMED = 8;

/** What holds a workflow back. Closed items can be released; open ones are there to be answered. */
export function Gate({ workflow }: { workflow: WorkflowState }): VNode {
  const { id, blockedBy, whenClear } = workflow;
  const [releasing, setReleasing] = useState(false);
  const reason = useDraft('release', id);
  const named = blockedBy.slice(0, NAMED);
  const unnamed = blockedBy.length - named.length;
  const { data: holders = [] } = useLive(
    (signal) => Promise.all(named.map((holder) => api.feedback.get(holder, { signal }))),
    [named.join()],
    (event) => event.workflowId === id,
  );
  const releasable = unnamed > 0 || holders.some(({ outcome }) => outcome !== 'waiting');

  async function release(): Promise<void> {
    await api.workflows.release(id, { reason: reason.text ?? '' });
    reason.set();
  }

  return (
    <div class="notice warning gate">
      <b>Blocked by</b>
      {named.map((item) => (
        <Link key={item} to={{ workflowId: id, item }}>
          {item}
        </Link>
      ))}
      {unnamed > 0 && <span>and {unnamed} more</span>}
      {whenClear && <span>· It advances by itself once clear.</span>}
      {releasable && <button onClick={() => setReleasing(true)}>Release the gate</button>}
      {releasing && (
        <Dialog
          title="Release the gate?"
          submit={{ label: 'Release', send: release }}
          onClose={() => setReleasing(false)}
        >
          <p>Items that closed without approval stop holding it. Open ones go on holding it.</p>
          <DraftField draft={reason} label="Why work may go on" required />
        </Dialog>
      )}
    </div>
  );
}
