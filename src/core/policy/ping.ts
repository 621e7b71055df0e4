import type { Draft } from '../feedback/draft.ts';

/** People are due to be told about an item. */
export interface Ping {
  /** To mention in the channel: users, groups, `HERE`, or an assignee's email address. */
  notify: string[];
  /** To tell by direct message. */
  dm: string[];
  /** Seen in the channel, not only in the card's thread. */
  loud: boolean;
  /** `flood`: it stands in for the mention that the card left out. */
  reason: 'waiting' | 'assigned' | 'flood';
}

export function ping(fields: Partial<Ping>): Ping {
  return { notify: [], dm: [], loud: false, reason: 'waiting', ...fields };
}

export function union(...lists: (string[] | undefined)[]): string[] {
  return [...new Set(lists.flatMap((list) => list ?? []))];
}

/** One ping that tells everyone whom either would. */
export function merged(one: Ping, other?: Ping): Ping {
  if (!other) return one;
  return {
    notify: union(one.notify, other.notify),
    dm: union(one.dm, other.dm),
    loud: one.loud || other.loud,
    reason: one.reason === 'flood' || other.reason === 'waiting' ? one.reason : other.reason,
  };
}

/** Leaves a ping to the next sweep, where quiet hours and the limits on floods apply to it. */
export function owe(draft: Draft, owed: Ping): void {
  draft.track({ owed: { ...merged(owed, draft.item.tracking.owed), at: draft.now } });
}
