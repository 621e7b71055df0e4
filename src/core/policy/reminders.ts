import type { Draft } from '../feedback/draft.ts';
import type { Item } from '../feedback/item.ts';
import { DAY, HOUR } from '../time.ts';
import type { Policy } from './policy.ts';

/** People are due to be told about an item. */
export interface Ping {
  notify: string[];
  /** Seen in the channel, not only in the card's thread. */
  loud: boolean;
}

const LONGEST_LOUD_GAP = 4 * HOUR;

export function startReminders(draft: Draft, policy: Policy): void {
  const { item, now } = draft;
  if (item.priority === 'critical') draft.track({ mentions: policy.onCall });
  if (item.blocking) draft.track({ remindAt: now + gapAfter(0, item, policy) });
}

/** The next gap counts from now, so an outage across several reminder times yields one. */
export function takeReminder(draft: Draft, policy: Policy): Ping | undefined {
  const { item, now } = draft;
  if ((item.tracking.remindAt ?? Infinity) > now) return undefined;
  const remindersSent = item.tracking.remindersSent + 1;
  draft.track({ remindersSent, remindAt: now + gapAfter(remindersSent, item, policy) });
  return isUrgent(item) ? { notify: policy.onCall, loud: true } : { notify: [], loud: false };
}

/** An urgent item that was stale when it was claimed is stale again as soon as the claim lapses. */
export function pauseReminders(draft: Draft, until: number): void {
  const { remindAt, remindersSent } = draft.item.tracking;
  draft.track({ announceAt: undefined });
  if (remindAt === undefined) return;
  const wasStale = isUrgent(draft.item) && remindersSent > 0;
  draft.track({ remindAt: wasStale ? until : Math.max(remindAt, until) });
}

function isUrgent({ priority }: Item): boolean {
  return priority === 'critical' || priority === 'high';
}

function gapAfter(remindersSent: number, item: Item, { remindAfter }: Policy): number {
  if (!isUrgent(item)) return remindersSent === 0 ? 6 * remindAfter : DAY;
  const first = item.priority === 'critical' ? remindAfter : 3 * remindAfter;
  return Math.min(first * 2 ** remindersSent, Math.max(first, LONGEST_LOUD_GAP));
}
