import type { VNode } from 'preact';
import type { Answer } from '../../core/feedback/requests.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { withLineEndsOf } from '../../core/workflow/line-ends.ts';

interface Props {
  item: Feedback;
  /** The draft as this person has changed it, if they have. */
  edited?: string;
  written: boolean;
  answer: (choice: Answer) => void;
}

/** A review's buttons. Where the item has options, those stand for Approve and Reject. */
export function Verdicts({ item, edited, written, answer }: Props): VNode {
  const offersOptions = Boolean(item.context?.options?.length);
  const editedContent = edited && withLineEndsOf(item.artifact?.content ?? '', edited);

  return (
    <>
      {editedContent !== undefined && (
        <button
          type="button"
          class="primary"
          onClick={() => answer({ decision: 'edit', editedContent })}
        >
          Approve with edits
        </button>
      )}
      {editedContent === undefined && !offersOptions && (
        <button type="button" class="primary" onClick={() => answer({ decision: 'approve' })}>
          Approve
        </button>
      )}
      <button type="button" disabled={!written} onClick={() => answer({ decision: 'changes' })}>
        Request changes
      </button>
      {!offersOptions && (
        <button type="button" class="destructive" onClick={() => answer({ decision: 'reject' })}>
          Reject
        </button>
      )}
    </>
  );
}
