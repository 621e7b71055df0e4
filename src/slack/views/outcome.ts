import type { KnownBlock, MessageAttachment, RichTextBlockElement } from '@slack/types';
import type { Item } from '../../core/feedback/item.ts';
import { isForTalking } from '../../core/feedback/replies.ts';
import type { Decision, FeedbackResponse } from '../../core/feedback/schema.ts';
import { chosenIn, DECISION_WORDS, DISMISSAL_WORDS } from '../../core/feedback/words.ts';
import { context, dotted, line, localTime, mrkdwn, plain, richText, span } from './blocks.ts';
import { changesOf } from './draft.ts';
import type { Room } from './room.ts';
import { DECISION_LOOKS, nameOf, PRIORITY_LOOKS } from './wording.ts';

const ANSWERED_COLOUR = '#2eb67d';
const REFUSED_COLOUR = '#616061';
const UNANSWERED_COLOUR = '#b0b0b0';

const DISMISSAL_SIGNS = { human: '✖️', withdrawn: '↩️', expired: '⌛' };

/** How a closed item ended, in a sign and a word. */
export function endingOf({
  response,
  dismissal,
}: Item): { sign: string; word: string } | undefined {
  if (response?.decision) {
    const word = DECISION_WORDS[response.decision];
    return {
      sign: DECISION_LOOKS[response.decision].sign,
      word: dismissal ? `${word}, late` : word,
    };
  }
  if (response) return { sign: '✅', word: dismissal ? 'Answered late' : 'Answered' };
  const reason = dismissal?.reason;
  return reason && { sign: DISMISSAL_SIGNS[reason], word: DISMISSAL_WORDS[reason] };
}

/** The answer, or the word that came with a dismissal. */
export function outcomeBlocks({ response, dismissal, artifact }: Item, room: Room): KnownBlock[] {
  if (response?.decision && response.selectedOption === undefined)
    return verdictOf(response, response.decision, artifact?.content ?? '', room);
  if (response) return [richText(...answerOf(response, room))];
  if (!dismissal?.note) return [];
  return [richText(line(span('Note: ', { bold: true }), span(room.text(dismissal.note, 1000))))];
}

/** The heading says what was decided, so this is only what came with it. */
function verdictOf(
  { content, editedContent }: FeedbackResponse,
  decision: Decision,
  draft: string,
  room: Room,
): KnownBlock[] {
  const edits = editedContent === undefined ? [] : changesOf('Edits', draft, editedContent, room);
  const comment = content === DECISION_WORDS[decision] ? [] : room.markdown(content, 1000);
  const label = span(decision === 'changes' ? 'What should change' : 'Comment', { bold: true });
  return [
    ...(edits.length > 0 ? [richText(...edits)] : []),
    ...(comment.length > 0 ? [richText(line(label), ...comment)] : []),
  ];
}

function answerOf(response: FeedbackResponse, room: Room): RichTextBlockElement[] {
  const chosen = chosenIn(response)?.join(', ');
  const heading = line(
    span('Answer: ', { bold: true }),
    ...(chosen ? [span(room.text(chosen, 1000))] : []),
  );
  return [heading, ...(response.content === chosen ? [] : room.markdown(response.content, 1000))];
}

/** The coloured strip at the foot of a card: where the item stands, and who put it there. */
export function statusStrip(item: Item): MessageAttachment {
  const { response, dismissal, receivedAt, tracking } = item;
  const strip = (color: string, who: string | undefined, rest: string): MessageAttachment => ({
    color,
    fallback: 'Status',
    blocks: [context(...(who ? [plain(who)] : []), mrkdwn(rest))],
  });

  if (response) {
    const receipt = receivedAt ? '✓ The agent has it' : 'The agent has not read it yet';
    const who = `${response.decision ? DECISION_WORDS[response.decision] : 'Answered'} by ${nameOf(response.respondedBy, response.respondedByName)}`;
    const colour = item.outcome === 'refused' ? REFUSED_COLOUR : ANSWERED_COLOUR;
    return strip(colour, who, dotted(localTime(response.respondedAt), receipt));
  }
  if (dismissal) {
    const receipt = tracking.dismissalRead ? '✓ The agent knows' : 'The agent does not know yet';
    const by = dismissal.by ? ` by ${nameOf(dismissal.by, dismissal.byName)}` : '';
    const who = `${DISMISSAL_WORDS[dismissal.reason]}${by}`;
    return strip(UNANSWERED_COLOUR, who, dotted(localTime(dismissal.at), receipt));
  }

  const { colour } = PRIORITY_LOOKS[item.priority];
  const claimant = item.acknowledgedBy && nameOf(item.acknowledgedBy, item.acknowledgedByName);
  if (item.claimedUntil)
    return strip(colour, claimOf(item), `until ${localTime(item.claimedUntil)}`);
  const waiting = item.blocking ? '*Work is waiting on this*' : 'Waiting for an answer';
  return strip(
    colour,
    claimant && `The ${tracking.snoozed ? 'snooze' : 'claim'} by ${claimant} lapsed.`,
    dotted(waiting, threadHint(item)),
  );
}

function threadHint(item: Item): string {
  const how = isForTalking(item) ? '`answer: …`' : 'in the thread';
  return item.artifact ? `For changes, reply ${how}` : `Or reply ${how}`;
}

export function claimSignOf({ claimedUntil, tracking }: Item): string | undefined {
  return claimedUntil && (tracking.snoozed ? '💤 Snoozed' : '👀 Claimed');
}

export function claimOf(item: Item): string | undefined {
  const sign = claimSignOf(item);
  return sign && `${sign} by ${nameOf(item.acknowledgedBy ?? '', item.acknowledgedByName)}`;
}
