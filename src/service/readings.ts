import type { Actor } from '../core/access.ts';
import { feedbackNumber } from '../core/feedback/id.ts';
import type { Item } from '../core/feedback/item.ts';
import type { Tally } from '../core/stats/tallies.ts';
import { SECOND } from '../core/time.ts';
import { summariseFeedback } from './read.ts';
import type { Service } from './service.ts';

/** What the database says of the workflows that a key may see. Every replica reads the same. */
interface Readings {
  openByPriority: Record<string, number>;
  /** 0 while every open item has its card. */
  undeliveredSeconds: number;
  /** From the first day on, so that no count ever falls. */
  answers: Tally[];
}

export async function takeReadings(service: Service, actor: Actor): Promise<Readings> {
  const [summary, tallies, ...undelivered] = await Promise.all([
    summariseFeedback(service, actor),
    service.store.stats.tallies('', actor.scopes),
    oldestWith('queued', service, actor),
    oldestWith('failed', service, actor),
  ]);
  const now = service.clock();
  const ages = undelivered.map((item) => (item ? now - Date.parse(item.createdAt) : 0));
  return {
    openByPriority: summary.byPriority,
    undeliveredSeconds: Math.max(0, ...ages) / SECOND,
    answers: tallies.filter(({ kind }) => kind === 'answered'),
  };
}

/** Lists run newest first, so this bisects the ids: some twenty reads, however long the backlog. */
async function oldestWith(
  state: Item['delivery']['state'],
  { store }: Service,
  { scopes }: Actor,
): Promise<Item | undefined> {
  const newestBelow = async (number?: number): Promise<Item | undefined> => {
    const cursor = number ? { priority: 'low' as const, number } : undefined;
    return (await store.feedback.list({ delivery: [state], cursor, limit: 1 }, scopes))[0];
  };
  let oldest = await newestBelow();
  let noneBelow = 1;
  while (oldest && noneBelow < feedbackNumber(oldest.id)) {
    const middle = Math.ceil((noneBelow + feedbackNumber(oldest.id)) / 2);
    const older = await newestBelow(middle);
    if (older) oldest = older;
    else noneBelow = middle;
  }
  return oldest;
}
