import type { Actor } from '../access.ts';
import { Refusal } from '../errors.ts';
import { updatePages } from '../policy/pages.ts';
import { requireResponder } from '../policy/responders.ts';
import { iso } from '../time.ts';
import { holdsGate } from '../workflow/gate.ts';
import type { Draft } from './draft.ts';
import { isAskedBy, isOpen, tooLate } from './item.ts';
import type { Closing } from './requests.ts';
import type { Dismissal, Feedback } from './schema.ts';
import { queueWebhook } from './webhook.ts';

/** What every ending has in common. */
export function close(draft: Draft, ending: Partial<Feedback>): void {
  const neverPosted = !draft.item.tracking.card;
  draft.set({ ...ending, claimedUntil: undefined });
  if (neverPosted) draft.set({ delivery: { state: 'off' } });
  draft.track({ remindAt: undefined, owed: undefined }).redraw();
  updatePages(draft);
  queueWebhook(draft);
}

export function dismiss(draft: Draft, actor: Actor, { note }: Closing): void {
  requireResponder(draft.item, actor, 'dismiss');
  const { item, now } = draft;
  if (item.status !== 'dismissed') return endUnanswered(draft, { reason: 'human', note }, actor);
  // It expired in silence. A person's dismissal opens the gate, as it would have in time.
  if (holdsGate(item) && !item.artifact)
    draft.set({ releasedAt: iso(now) }).log('feedback.released', actor);
}

export function withdraw(draft: Draft, actor: Actor, { note }: Closing): void {
  const { item } = draft;
  if (!isAskedBy(item, actor)) {
    const message = `Only "${item.createdBy}", which asked ${item.id}, can withdraw it. A person can dismiss it.`;
    throw new Refusal('forbidden', message);
  }
  if (item.dismissal?.reason === 'withdrawn') return;
  endUnanswered(draft, { reason: 'withdrawn', note }, actor);
}

export function endUnanswered(
  draft: Draft,
  { reason, note, at = iso(draft.now) }: Pick<Dismissal, 'reason' | 'note'> & { at?: string },
  actor?: Actor,
): void {
  if (!isOpen(draft.item)) throw tooLate(draft.item);
  const dismissal = { reason, by: actor?.id, byName: actor?.name, note, at };
  close(draft, { status: 'dismissed', outcome: 'unanswered', dismissal });
  draft.log('feedback.dismissed', actor, { reason });
  if (reason === 'withdrawn') draft.track({ dismissalRead: true });
}
