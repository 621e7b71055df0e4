import type { Draft } from '../feedback/draft.ts';
import { PRIORITIES } from '../feedback/schema.ts';
import { type Ping, union } from './ping.ts';
import { channelOf } from './routes.ts';

interface DuePing extends Ping {
  draft: Draft;
}

const MOST_SEPARATE_PINGS = 3;

/**
 * Queues the messages for pings that are due together: one each, or, where there are many for one
 * channel or person, one for all. Returns the keys that should now cool down.
 */
export function queuePings(due: DuePing[]): string[] {
  const urgency = ({ draft }: DuePing): number => PRIORITIES.indexOf(draft.item.priority);
  const pings = due
    .filter((ping) => isForChannel(ping) || ping.dm.length > 0)
    .toSorted((one, other) => urgency(other) - urgency(one));
  for (const { draft, notify, dm } of pings) {
    draft.log('feedback.reminded', undefined, { notified: union(notify, dm) });
  }

  for (const group of grouped(pings.filter(isForChannel), ({ draft }) => [
    channelOf(draft.item) ?? '',
  ]).values()) {
    remindChannel(group);
  }
  for (const [to, group] of grouped(pings, ({ dm }) => dm)) {
    for (const shared of isCrowd(group) ? [group] : group.map((ping) => [ping])) {
      shared[0]?.draft.queue({ kind: 'dm', feedbackIds: idsOf(shared), to }, to);
    }
  }
  const byKey = grouped(pings, ({ draft }) => [draft.item.createdBy]);
  return [...byKey].filter(([, group]) => isCrowd(group)).map(([key]) => key);
}

/** A plain reminder is worth posting though it mentions nobody; a step that only pages is not. */
function isForChannel({ draft, notify }: DuePing): boolean {
  const { card, route } = draft.item.tracking;
  return card !== undefined && (notify.length > 0 || !route?.ladder);
}

function isCrowd(pings: DuePing[]): boolean {
  return pings.length > MOST_SEPARATE_PINGS || pings.some(({ reason }) => reason === 'flood');
}

function remindChannel(pings: DuePing[]): void {
  if (isCrowd(pings)) {
    pings[0]?.draft.queue({
      kind: 'remind-many',
      feedbackIds: idsOf(pings),
      notify: union(...pings.map((ping) => ping.notify)),
      flood: pings.every(({ reason }) => reason === 'flood'),
    });
    return;
  }
  for (const { draft, notify, loud, reason } of pings) {
    // One that still waits for Slack is replaced by the next only if that tells the same people.
    draft.queue({ kind: 'remind', feedbackId: draft.item.id, notify, loud, reason }, notify.join());
  }
}

function idsOf(pings: DuePing[]): string[] {
  return pings.map(({ draft }) => draft.item.id);
}

function grouped(pings: DuePing[], namesOf: (ping: DuePing) => string[]): Map<string, DuePing[]> {
  const groups = new Map<string, DuePing[]>();
  for (const ping of pings) {
    for (const name of namesOf(ping)) {
      if (!groups.get(name)?.push(ping)) groups.set(name, [ping]);
    }
  }
  return groups;
}
