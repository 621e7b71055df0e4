import type { Actor } from '../access.ts';
import { Refusal } from '../errors.ts';
import { iso } from '../time.ts';
import { endUnanswered } from './close.ts';
import type { Draft } from './draft.ts';
import { isOpen, type Trace } from './item.ts';

export const ERASED = '[erased]';

/** An admin takes back a text that should never have been sent, such as a pasted secret. */
export function erase(draft: Draft, actor: Actor): void {
  if (actor.role !== 'admin')
    throw new Refusal('forbidden', 'Only a key with the role admin can erase an item.');
  if (draft.item.tracking.erasedOnRequest) return;
  if (isOpen(draft.item)) endUnanswered(draft, { reason: 'human' }, actor);
  entomb(draft, actor);
  eraseInSlack(draft.track({ erasedOnRequest: true }).redraw());
}

/** Leaves who did what and when, and none of the words. Lists keep their lengths, for what points into them. */
export function entomb(draft: Draft, actor?: Actor): void {
  const { artifact, deadline, dismissal, notes, response } = draft.item;
  draft.set({
    erasedAt: iso(draft.now),
    content: ERASED,
    justification: undefined,
    context: undefined,
    multiSelect: undefined,
    assignee: undefined,
    artifact: artifact && { ...artifact, content: ERASED },
    deadline: deadline && { ...deadline, fallback: deadline.fallback && ERASED },
    dismissal: dismissal && { ...dismissal, note: undefined },
    notes: notes.map((note) => ({ ...note, content: ERASED })),
    response: response && {
      ...response,
      content: ERASED,
      selectedOption: undefined,
      selectedOptions: undefined,
      editedContent: undefined,
      onBehalfOf: undefined,
    },
  });
  draft.log('feedback.erased', actor);
}

/** Remembers a message outside the card's thread that quotes the item, so that erasing can reach it. */
export function leaveTrace(draft: Draft, trace: Trace): void {
  const { traces = [], erasedOnRequest } = draft.item.tracking;
  if (!traces.some(({ channel, ts }) => channel === trace.channel && ts === trace.ts))
    draft.track({ traces: [...traces, trace] });
  if (erasedOnRequest) eraseInSlack(draft);
}

export function eraseInSlack(draft: Draft): void {
  const { card, traces = [] } = draft.item.tracking;
  for (const trace of card ? [card, ...traces] : traces) queueErasure(draft, trace);
}

export function queueErasure(draft: Draft, { channel, ts }: Trace): void {
  draft.queue({ kind: 'erase', feedbackId: draft.item.id, channel, ts }, `${channel}/${ts}`);
}
