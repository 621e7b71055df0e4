import { type Change, combine } from '../change.ts';
import { lapseClaim } from '../feedback/claim.ts';
import { Draft } from '../feedback/draft.ts';
import { expire, expiresAt } from '../feedback/expiry.ts';
import { claimEnd, isOpen, type Item } from '../feedback/item.ts';
import { merged, type Ping, union } from './ping.ts';
import type { Policy } from './policy.ts';
import { quietUntil } from './quiet.ts';
import { postponeReminders, takeReminder } from './reminders.ts';
import { queuePings } from './sharing.ts';

/** Until when each key that flooded a channel may cause no further ping. */
type Cooldowns = ReadonlyMap<string, number>;

/** When the sweep must next look at an item. The store indexes it. */
export function dueAt(item: Item): number | undefined {
  if (!isOpen(item)) return undefined;
  const first = Math.min(pingDueAt(item), claimEnd(item) ?? Infinity, expiresAt(item) ?? Infinity);
  return first === Infinity ? undefined : Math.max(first, item.tracking.rereadBy ?? 0);
}

/** What time has brought about for these items, and which keys it finds flooding a channel. */
export function decideDue(
  items: Item[],
  policy: Policy,
  cooldowns: Cooldowns,
  now: number,
): { change: Change; flooding: string[] } {
  const drafts = items.map((item) => new Draft(item, now));
  const pings = drafts.flatMap((draft) => {
    if (expire(draft)) return [];
    lapseClaim(draft);
    if (pingDueAt(draft.item) > now || holdBack(draft, policy, cooldowns)) return [];
    const ping = takePing(draft, policy);
    return ping ? [{ ...ping, draft }] : [];
  });
  const flooding = queuePings(pings);
  return { change: combine(drafts.map((draft) => draft.finish().change)), flooding };
}

function pingDueAt({ tracking: { remindAt, owed, quietUntil = 0 } }: Item): number {
  return Math.max(Math.min(remindAt ?? Infinity, owed?.at ?? Infinity), quietUntil);
}

function holdBack(draft: Draft, policy: Policy, cooldowns: Cooldowns): boolean {
  const { item, now } = draft;
  // Kept apart from the due times until it is over, since a rise to critical ends it early.
  postponeReminders(draft, item.tracking.quietUntil ?? 0);
  draft.track({ quietUntil: quietUntil(item, policy, now) });
  const cooldown = cooldowns.get(item.createdBy) ?? 0;
  if (cooldown > now) postponeReminders(draft, cooldown);
  return pingDueAt(draft.item) > now;
}

function takePing(draft: Draft, policy: Policy): Ping | undefined {
  const { owed, mentions, card } = draft.item.tracking;
  const reminder = takeReminder(draft, policy);
  const ping = owed ? merged(owed, reminder) : reminder;
  draft.track({ owed: undefined });
  if (!ping || card) return ping;
  // With no card yet there is no thread to remind in. The card will mention them as it is posted.
  draft.track({
    mentions: union(mentions, ping.notify).filter((id) => id !== draft.item.assignee),
  });
  return draft.item.delivery.state === 'off' ? undefined : { ...ping, notify: [] };
}
