import { type Change, combine } from '../change.ts';
import { claimEnd, lapseClaim } from '../feedback/claim.ts';
import { Draft } from '../feedback/draft.ts';
import { isOpen, type Item } from '../feedback/item.ts';
import { type Cooldowns, deferPings, type DuePing, queuePings } from './pings.ts';
import type { Policy } from './policy.ts';
import { takeReminder } from './reminders.ts';

/** When the sweep must next look at an item. The store indexes it. */
export function dueAt(item: Item): number | undefined {
  if (!isOpen(item)) return undefined;
  const times = [item.tracking.remindAt, item.tracking.announceAt, claimEnd(item)];
  const first = Math.min(...times.filter((time) => time !== undefined));
  return first === Infinity ? undefined : first;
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
    lapseClaim(draft);
    return deferPings(draft, cooldowns) ? [] : takePing(draft, policy);
  });
  const flooding = queuePings(pings);
  return { change: combine(drafts.map((draft) => draft.finish().change)), flooding };
}

function takePing(draft: Draft, policy: Policy): DuePing[] {
  const { announceAt = Infinity, mentions, card } = draft.item.tracking;
  const reminder = takeReminder(draft, policy);
  const flood = announceAt <= draft.now;
  if (!reminder && !flood) return [];

  const notify = [...new Set([...(reminder?.notify ?? []), ...(flood || !card ? mentions : [])])];
  // With no card yet there is no thread to remind in. The card will mention them as it is posted.
  draft.track(card ? { announceAt: undefined } : { announceAt: undefined, mentions: notify });
  return card ? [{ draft, notify, loud: flood || reminder?.loud === true, flood }] : [];
}
