import { type Actor, requirePerson } from '../access.ts';
import type { Policy } from '../policy/policy.ts';
import { pauseReminders } from '../policy/reminders.ts';
import { iso } from '../time.ts';
import type { Draft } from './draft.ts';
import { isOpen, type Item, tooLate } from './item.ts';
import type { Claim } from './requests.ts';

const CLAIM_INTERVALS = 3;

export function acknowledge(draft: Draft, actor: Actor, claim: Claim, policy: Policy): void {
  const { item, now } = draft;
  requirePerson(actor, 'acknowledge');
  if (!isOpen(item)) throw tooLate(item);
  if ((claimEnd(item) ?? 0) > now) return;

  const until = now + (claim.for ?? CLAIM_INTERVALS * policy.remindAfter);
  draft.set({
    status: 'acknowledged',
    acknowledgedBy: actor.id,
    acknowledgedByName: actor.name,
    acknowledgedAt: iso(now),
    claimedUntil: iso(until),
  });
  pauseReminders(draft, until);
  draft.log('feedback.acknowledged', actor).redraw();
}

export function claimEnd({ claimedUntil }: Item): number | undefined {
  return claimedUntil === undefined ? undefined : Date.parse(claimedUntil);
}

/** The item stays `acknowledged`, but it is free to be claimed again. */
export function lapseClaim(draft: Draft): void {
  if ((claimEnd(draft.item) ?? Infinity) > draft.now) return;
  draft.set({ claimedUntil: undefined }).log('feedback.claim_lapsed').redraw();
}
