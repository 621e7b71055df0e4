import type { Draft } from '../feedback/draft.ts';
import { claimEnd, type Item } from '../feedback/item.ts';
import { DAY, HOUR } from '../time.ts';
import { climb } from './ladder.ts';
import { owe, type Ping, ping, union } from './ping.ts';
import type { Policy } from './policy.ts';
import { quietUntil } from './quiet.ts';

const LONGEST_LOUD_GAP = 4 * HOUR;

export function startReminders(draft: Draft, policy: Policy): void {
  const { item, now } = draft;
  const ladder = item.tracking.route?.ladder;
  if (!ladder) {
    if (item.priority === 'critical') draft.track({ mentions: policy.onCall });
    if (item.blocking) draft.track({ remindAt: now + gapAfter(0, item, policy) });
    return;
  }
  draft.track({ remindAt: now + (ladder.steps[0]?.after ?? 0) });
  // A step that is due at once is the card's own mention, not a second message.
  const first = quietUntil(item, policy, now) ? undefined : takeReminder(draft, policy);
  if (first) draft.track({ mentions: first.notify });
  if (first?.dm.length) owe(draft, ping({ dm: first.dm }));
}

/** The next gap counts from now, so an outage across several reminder times yields one. */
export function takeReminder(draft: Draft, policy: Policy): Ping | undefined {
  const { item, now } = draft;
  const { remindAt = Infinity, route } = item.tracking;
  if (remindAt > now) return undefined;
  if (route?.ladder) return climb(draft, route.ladder, policy);

  const remindersSent = item.tracking.remindersSent + 1;
  draft.track({ remindersSent, remindAt: now + gapAfter(remindersSent, item, policy) });
  const assignee = item.assignee ? [item.assignee] : [];
  return ping(
    isUrgent(item) ? { notify: union(policy.onCall, assignee), loud: true } : { notify: assignee },
  );
}

/** Nothing is due before `until`. A ladder's later steps keep their distances. */
export function postponeReminders(draft: Draft, until: number): void {
  const { remindAt = Infinity, pausedFor = 0, owed } = draft.item.tracking;
  if (remindAt < until) draft.track({ remindAt: until, pausedFor: pausedFor + until - remindAt });
  if (owed && owed.at < until) draft.track({ owed: { ...owed, at: until } });
}

/** An urgent item that was stale when it was claimed is stale again as soon as the claim lapses. */
export function pauseReminders(draft: Draft, until: number): void {
  const { remindAt, remindersSent, route } = draft.item.tracking;
  draft.track({ owed: undefined });
  const wasStale = remindAt && !route?.ladder && isUrgent(draft.item) && remindersSent > 0;
  if (wasStale) draft.track({ remindAt: until });
  else postponeReminders(draft, until);
}

/** After a change of priority. A ladder belongs to the route, and carries on as it was. */
export function restartReminders(draft: Draft, policy: Policy): void {
  const { item, now } = draft;
  draft.track({ quietUntil: undefined });
  if (item.tracking.route?.ladder) return;
  if (item.priority === 'critical' && !item.claimedUntil)
    owe(draft, ping({ notify: policy.onCall, loud: true }));
  if (!item.blocking) return;
  draft.track({
    remindersSent: 0,
    remindAt: Math.max(claimEnd(item) ?? 0, now + gapAfter(0, item, policy)),
  });
}

function isUrgent({ priority }: Item): boolean {
  return priority === 'critical' || priority === 'high';
}

function gapAfter(remindersSent: number, item: Item, { remindAfter }: Policy): number {
  if (!isUrgent(item)) return remindersSent === 0 ? 6 * remindAfter : DAY;
  const first = item.priority === 'critical' ? remindAfter : 3 * remindAfter;
  return Math.min(first * 2 ** remindersSent, Math.max(first, LONGEST_LOUD_GAP));
}
