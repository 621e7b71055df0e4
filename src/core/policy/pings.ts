import type { Draft } from '../feedback/draft.ts';
import { PRIORITIES } from '../feedback/schema.ts';
import type { Ping } from './reminders.ts';

export interface DuePing extends Ping {
  draft: Draft;
  /** It stands in for the mention that the card left out during a flood. */
  flood: boolean;
}

/** Until when each key that flooded a channel may cause no further ping. */
export type Cooldowns = ReadonlyMap<string, number>;

const MOST_SEPARATE_PINGS = 3;

/** Holds an item's pings back while its key cools down. True if it did. */
export function deferPings(draft: Draft, cooldowns: Cooldowns): boolean {
  const until = cooldowns.get(draft.item.createdBy) ?? 0;
  if (until <= draft.now) return false;
  const { remindAt, announceAt } = draft.item.tracking;
  const deferred = (time?: number): number | undefined => time && Math.max(time, until);
  draft.track({ remindAt: deferred(remindAt), announceAt: deferred(announceAt) });
  return true;
}

/** Queues a message for each ping, or one for all. Returns the keys that should now cool down. */
export function queuePings(pings: DuePing[]): string[] {
  for (const { draft, notify } of pings)
    draft.log('feedback.reminded', undefined, { notified: notify });

  if (pings.length <= MOST_SEPARATE_PINGS && !pings.some((ping) => ping.flood)) {
    for (const { draft, notify, loud } of pings) {
      draft.queue({ kind: 'remind', feedbackId: draft.item.id, notify, loud });
    }
    return [];
  }

  const urgency = ({ draft }: DuePing): number => PRIORITIES.indexOf(draft.item.priority);
  const sorted = pings.toSorted((one, other) => urgency(other) - urgency(one));
  sorted[0]?.draft.queue({
    kind: 'remind-many',
    feedbackIds: sorted.map(({ draft }) => draft.item.id),
    notify: [...new Set(pings.flatMap((ping) => ping.notify))],
    flood: pings.every((ping) => ping.flood),
  });
  return floodingKeys(pings);
}

function floodingKeys(pings: DuePing[]): string[] {
  const counts = new Map<string, number>();
  for (const { draft, flood } of pings) {
    const key = draft.item.createdBy;
    counts.set(key, flood ? Infinity : (counts.get(key) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count > MOST_SEPARATE_PINGS).map(([key]) => key);
}
