import type { VNode } from 'preact';
import type { Feedback } from '../../core/feedback/schema.ts';
import { Time } from '../parts/time.tsx';

/** What someone should know before they answer. */
export function Notices({ item }: { item: Feedback }): VNode | null {
  if (item.outcome !== 'waiting') return null;
  const { justification, deadline, delivery, claimedUntil } = item;
  return (
    <>
      {justification && (
        <p class="notice">
          <b>Why {item.priority}:</b> {justification}
        </p>
      )}
      {deadline && (
        <p class="notice warning">
          Answer by <Time of={deadline.at} />.
          {deadline.fallback && ` If unanswered: ${deadline.fallback}`}
        </p>
      )}
      {delivery.state === 'failed' && (
        <p class="notice danger">This has reached nobody in Slack. {delivery.error}</p>
      )}
      {claimedUntil && (
        <p class="notice">
          Claimed by <b>{item.acknowledgedByName ?? item.acknowledgedBy}</b> until{' '}
          <Time of={claimedUntil} />.
        </p>
      )}
    </>
  );
}
