import { clip, widthOf } from './measure.ts';
import type { Passage } from './passages.ts';
import { compact, textSpan, visibleText, type Span } from './spans.ts';

/** Charged for each passage and span, since tiny ones weigh far more than their text. */
const ELEMENT_COST = 5;

/** As much as the budget pays for, ended with '…' if that is not all or if more follows. */
export function withinBudget(
  passages: Passage[],
  budget: number,
  moreFollows: boolean,
): { passages: Passage[]; cut: boolean } {
  let left = budget;
  for (const [index, passage] of passages.entries()) {
    left -= ELEMENT_COST;
    for (const [position, span] of passage.spans.entries()) {
      const room = left - ELEMENT_COST;
      left = room - widthOf(span.text ?? '') - (span.type === 'link' ? widthOf(span.url) : 0);
      const isLast = index === passages.length - 1 && position === passage.spans.length - 1;
      if (left >= 0 && !(isLast && moreFollows)) continue;
      const spans = compact([...passage.spans.slice(0, position), ending(span, room)]);
      return { passages: [...passages.slice(0, index), { ...passage, spans }], cut: true };
    }
  }
  return { passages, cut: false };
}

/** Always text, as part of a link would lead astray. Earlier charges cover a lone '…'. */
function ending(span: Span, room: number): Span {
  return textSpan(clip(`${visibleText([span])}…`, Math.max(room, 1)), span.style);
}
