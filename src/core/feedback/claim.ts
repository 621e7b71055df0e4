import type { Actor } from '../access.ts';
import { updatePages } from '../policy/pages.ts';
import type { Policy } from '../policy/policy.ts';
import { pauseReminders } from '../policy/reminders.ts';
import { requireResponder } from '../policy/responders.ts';
import { iso, MINUTE } from '../time.ts';
import type { Draft } from './draft.ts';
import { claimEnd, isOpen, tooLate } from './item.ts';
import type { Claim } from './requests.ts';

const CLAIM_INTERVALS = 3;
/** How long whoever is handed an item has before reminders resume. */
const GRACE = 10 * MINUTE;

/** `at` is when the person did it, if that was before now. */
export function acknowledge(
  draft: Draft,
  actor: Actor,
  claim: Claim,
  policy: Policy,
  at = draft.now,
): void {
  const { item, now } = draft;
  requireResponder(item, actor, 'acknowledge');
  if (!isOpen(item)) throw tooLate(item);
  const until =
    at + (claim.for ?? item.tracking.route?.ladder?.claim ?? CLAIM_INTERVALS * policy.remindAfter);
  if ((claimEnd(item) ?? 0) > now || until <= now) return;
  claimUntil(draft, actor, at, until);
  draft.track({ snoozed: undefined }).log('feedback.acknowledged', actor);
}

/** A claim that means "later" rather than "on it". It replaces any other. */
export function snooze(draft: Draft, actor: Actor, span: number): void {
  const { item, now } = draft;
  requireResponder(item, actor, 'snooze');
  if (!isOpen(item)) throw tooLate(item);
  releaseClaim(draft);
  claimUntil(draft, actor, now, now + span);
  draft.track({ snoozed: true }).log('feedback.snoozed', actor, { until: iso(now + span) });
}

function claimUntil(draft: Draft, actor: Actor, at: number, until: number): void {
  draft.set({
    status: 'acknowledged',
    acknowledgedBy: actor.id,
    acknowledgedByName: actor.name,
    acknowledgedAt: iso(at),
    claimedUntil: iso(until),
  });
  pauseReminders(draft, until);
  updatePages(draft.redraw());
}

/** The item stays `acknowledged`, but it is free to be claimed again. */
export function lapseClaim(draft: Draft): void {
  if ((claimEnd(draft.item) ?? Infinity) > draft.now) return;
  draft.set({ claimedUntil: undefined }).log('feedback.claim_lapsed');
  updatePages(draft.redraw());
}

/** Ends a claim early, and brings back a reminder that it had put off. */
export function releaseClaim(draft: Draft): void {
  const end = claimEnd(draft.item);
  if (end === undefined) return;
  const { remindAt, pausedFor = 0 } = draft.item.tracking;
  if (remindAt === end) {
    const resumeAt = Math.min(end, draft.now + GRACE);
    draft.track({ remindAt: resumeAt, pausedFor: pausedFor - (end - resumeAt) });
  }
  draft.set({
    status: 'pending',
    claimedUntil: undefined,
    acknowledgedBy: undefined,
    acknowledgedByName: undefined,
    acknowledgedAt: undefined,
  });
  updatePages(draft);
}
