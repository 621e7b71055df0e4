import type { VNode } from 'preact';
import type { Feedback } from '../../core/feedback/schema.ts';
import { chosenIn } from '../../core/feedback/words.ts';
import { dismissalDeed, stateInWords } from '../words.ts';
import { Remark } from './remark.tsx';

type Said = Parameters<typeof Remark>[0];

/** An item's notes and its end, in order. */
export function Thread({ item }: { item: Feedback }): VNode {
  const notes = item.notes.map(({ author, authorName, content, at }): Said => ({
    author: authorName ?? author,
    deed: 'noted',
    content,
    at,
  }));
  const remarks = [...notes, ...dismissalOf(item), ...answerOf(item)];
  remarks.sort((one, other) => one.at.localeCompare(other.at));
  return (
    <>
      {remarks.map((remark) => (
        <Remark {...remark} />
      ))}
    </>
  );
}

function dismissalOf({ dismissal }: Feedback): Said[] {
  if (!dismissal) return [];
  const { by = 'Handraise', byName, reason, note, at } = dismissal;
  const deed = `${dismissalDeed(reason)} it`;
  return [{ author: byName ?? by, deed, content: note, at }];
}

function answerOf(item: Feedback): Said[] {
  if (!item.response) return [];
  const { respondedBy, respondedByName, respondedAt, decision, content } = item.response;
  return [
    {
      author: respondedByName ?? respondedBy,
      deed: item.receivedAt ? 'answered, and the agent has it' : 'answered',
      at: respondedAt,
      content,
      chosen: chosenIn(item.response) ?? (decision && [stateInWords(item)]),
      tone: item.outcome === 'refused' ? 'danger' : 'success',
    },
  ];
}
