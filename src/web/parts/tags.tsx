import type { VNode } from 'preact';
import type { Feedback, Priority } from '../../core/feedback/schema.ts';
import { PRIORITY_WORDS, stateInWords } from '../words.ts';

const TONES: Partial<Record<Feedback['outcome'], string>> = {
  answered: 'success',
  approved: 'success',
  refused: 'danger',
};

export function PriorityTag({ priority }: { priority: Priority }): VNode {
  return (
    <span class="priority" data-priority={priority}>
      {PRIORITY_WORDS[priority]}
    </span>
  );
}

/** Whatever sets an item apart from one that simply waits. */
export function StateTags({ item }: { item: Feedback }): VNode {
  const open = item.outcome === 'waiting';
  return (
    <>
      {open && item.blocking && <span class="tag warning">Blocking</span>}
      {open && item.delivery.state === 'failed' && <span class="tag danger">Not delivered</span>}
      {item.status !== 'pending' && (
        <span class={`tag ${TONES[item.outcome] ?? ''}`}>{stateInWords(item)}</span>
      )}
    </>
  );
}
