import type { Actor } from '../access.ts';
import type { Policy } from '../policy/policy.ts';
import { mayRespond, notAResponder } from '../policy/responders.ts';
import { SECOND } from '../time.ts';
import { acknowledge } from './claim.ts';
import type { Draft } from './draft.ts';
import { expiresAt } from './expiry.ts';
import { isOpen, type Item, labelNamed, optionsOf } from './item.ts';
import { appendNote } from './notes.ts';
import type { Answer } from './requests.ts';
import { canBeAnswered, respond } from './respond.ts';

/** A person's message in a card's thread. */
export interface Reply {
  ts: string;
  /** In Markdown. */
  content: string;
  /** It opens by mentioning someone else, or it is only a file. */
  aside: boolean;
}

type Reading = { answer: Answer } | { note: 'could be the answer' | 'only talk' };

const ANSWER_PREFIX = /^[*_]*answer[*_]*\s*:[*_]*\s*/i;

/** A reply is judged by when it was written, which can be long before it is read. */
export function applyReply(draft: Draft, actor: Actor, reply: Reply, policy: Policy): void {
  const { item } = draft;
  const { id: feedbackId, tracking } = item;
  const { ts } = reply;
  if (item.erasedAt || tracking.replies?.[ts] !== undefined) return;
  const remember = (as: number | 'answer' | 'ignored'): Draft =>
    draft.track({ replies: { ...tracking.replies, [ts]: as } });
  const at = Math.min(draft.now, Math.floor(Number(ts) * SECOND));
  const inTime = wasOpenAt(item, at);

  if (!mayRespond(item, actor)) {
    // A colleague may still have something to say. An outsider's words never reach the agent.
    remember(actor.outsider ? 'ignored' : appendNote(draft, actor, reply.content, at));
    if (inTime) turnAway(draft, actor, ts);
    return;
  }

  const reading = read(item, reply, policy);
  if (inTime && 'answer' in reading) {
    respond(draft, actor, reading.answer, at);
    remember('answer').queue({ kind: 'mark-answer', feedbackId, ts });
    return;
  }

  remember(appendNote(draft, actor, reply.content, at));
  if (inTime && isOpen(item) && isForTalking(item)) acknowledge(draft, actor, {}, policy, at);
  // Whoever dismissed an item chose not to answer it, but an expired one was only missed.
  const wanted = canBeAnswered(item) && item.dismissal?.reason !== 'human';
  if (wanted && ('answer' in reading || reading.note === 'could be the answer')) {
    draft.queue({ kind: 'offer-answer', feedbackId, ts, user: actor.id }, ts);
  }
}

function wasOpenAt(item: Item, time: number): boolean {
  const closedAt = item.dismissal ? Date.parse(item.dismissal.at) : expiresAt(item);
  return canBeAnswered(item) && time < (closedAt ?? Infinity);
}

function turnAway(draft: Draft, actor: Actor, ts: string): void {
  const { card } = draft.item.tracking;
  const { reason, responders } = notAResponder(draft.item, actor, 'answer');
  const text = actor.outsider ? reason : `${reason} Your reply is kept as a note.`;
  draft.log('feedback.access_denied', actor);
  if (card)
    draft.queue(
      { kind: 'tell', channel: card.channel, threadTs: card.ts, user: actor.id, text, responders },
      ts,
    );
}

/** Its author promotes a reply that was kept as a note. */
export function answerWithReply(draft: Draft, actor: Actor, ts: string): void {
  const { id: feedbackId, notes, tracking } = draft.item;
  const index = tracking.replies?.[ts];
  const content = typeof index === 'number' ? notes[index]?.content : undefined;
  const said = content?.replace(ANSWER_PREFIX, '') ?? '';
  const selectedOptions = optionsNamed(draft.item, said);
  respond(draft, actor, selectedOptions ? { selectedOptions } : inWords(draft.item, said));
  draft.queue({ kind: 'mark-answer', feedbackId, ts });
}

/** On these, people talk while they work, so most of what they say is not the answer. */
export function isForTalking({ type, artifact, tracking: { route } }: Item): boolean {
  return route?.replies
    ? route.replies === 'note'
    : type === 'blocker' || type === 'review' || artifact !== undefined;
}

function read(item: Item, { content, aside }: Reply, policy: Policy): Reading {
  const declared = ANSWER_PREFIX.test(content.trim());
  const said = content.trim().replace(ANSWER_PREFIX, '');
  if (aside || !said || (!declared && isHoldingPhrase(said, policy))) return { note: 'only talk' };
  if (endsInQuestionMark(said)) return { note: declared ? 'could be the answer' : 'only talk' };

  const selectedOptions = optionsNamed(item, said);
  if (selectedOptions) return { answer: { selectedOptions } };
  return declared || !isForTalking(item)
    ? { answer: inWords(item, said) }
    : { note: 'could be the answer' };
}

/** Words alone never approve: on a review, they ask for changes. */
function inWords({ artifact }: Item, content: string): Answer {
  return { content, decision: artifact && 'changes' };
}

function endsInQuestionMark(said: string): boolean {
  return /[?？؟][!*_~\s\p{Extended_Pictographic}\p{M}]*$/u.test(said.slice(-20));
}

function isHoldingPhrase(said: string, { holdingPhrases }: Policy): boolean {
  const words = (phrase: string): string =>
    phrase.toLowerCase().replaceAll(/[\p{P}\p{M}\s]+/gu, '');
  const phrases = holdingPhrases.map(words).filter(Boolean);
  // Also several in a row: "on it 👀", "looking, one sec".
  const isMadeOfPhrases = (rest: string): boolean =>
    phrases.some(
      (phrase) =>
        rest === phrase || (rest.startsWith(phrase) && isMadeOfPhrases(rest.slice(phrase.length))),
    );
  return said.length <= 60 && isMadeOfPhrases(words(said));
}

/** The options that a reply names, when it says nothing else. */
function optionsNamed(item: Item, said: string): string[] | undefined {
  const whole = optionNamed(item, said);
  if (whole !== undefined) return [whole];
  if (!item.multiSelect) return undefined;
  const separator = /^[\d ,]+$/.test(said) ? /[ ,]/ : /[,\n]| and /;
  const parts = said.split(separator).filter((part) => part.trim());
  if (parts.length === 0 || parts.length > optionsOf(item).length) return undefined;
  const labels = parts.map((part) => optionNamed(item, part.trim()));
  return labels.every((label) => label !== undefined) ? labels : undefined;
}

function optionNamed(item: Item, said: string): string | undefined {
  const bare = said.replace(/^[*_`"“]{0,3}/, '').replace(/[*_`"”.!)]{0,4}$/, '');
  const label = labelNamed(item, said) ?? labelNamed(item, bare);
  if (label !== undefined) return label;
  const options = optionsOf(item);
  // Among "2", "4" and "8", a reply of "3" is a value of its own, not the third option.
  if (options.some((option) => /^\s*\d+\s*$/.test(option.label))) return undefined;
  return options[Number(/^(?:#|option )?(\d+)$/i.exec(bare)?.[1]) - 1]?.label;
}
