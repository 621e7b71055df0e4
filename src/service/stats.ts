import type { Actor } from '../core/access.ts';
import { OPEN_STATUSES } from '../core/feedback/schema.ts';
import {
  activityOver,
  briefOf,
  lastDays,
  type Stats,
  type StatsQuery,
} from '../core/stats/report.ts';
import { summariseFeedback } from './read.ts';
import type { Service } from './service.ts';

const LISTED = 10;

export async function getStats(service: Service, actor: Actor, query: StatsQuery): Promise<Stats> {
  const { store, clock } = service;
  const days = lastDays(query.days, clock());
  const [summary, oldest, undelivered, tallies] = await Promise.all([
    summariseFeedback(service, actor),
    store.stats.oldestOpen(LISTED, actor.scopes),
    store.feedback.list(
      { status: [...OPEN_STATUSES], delivery: ['failed'], sort: 'priority', limit: LISTED },
      actor.scopes,
    ),
    store.stats.tallies(days[0] ?? '', actor.scopes),
  ]);
  return {
    summary,
    longestWaiting: oldest.map(briefOf),
    failedDeliveries: undelivered.map(briefOf),
    ...activityOver(days, tallies),
  };
}
