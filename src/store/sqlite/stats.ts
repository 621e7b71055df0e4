import { and, eq, gte, inArray, ne, sql, sum } from 'drizzle-orm';
import type { Change } from '../../core/change.ts';
import { OPEN_STATUSES } from '../../core/feedback/schema.ts';
import { ALL_WORKFLOWS, talliesOf } from '../../core/stats/tallies.ts';
import type { StatsReader } from '../port.ts';
import type { Db } from './connection.ts';
import { feedback, tallies } from './schema.ts';
import { inScope } from './sql.ts';

/** Returns what counts a change, inside the transaction that applies it. */
export function prepareTallies(db: Db): (change: Change) => void {
  const add = db.$client.prepare(
    `insert into tallies (workflow_id, day, kind, seconds, count)
     values (:workflowId, :day, :kind, :seconds, :count)
     on conflict do update set count = count + excluded.count`,
  );
  return (change) => {
    for (const tally of talliesOf(change)) add.run(tally);
  };
}

export function statsReader(db: Db): StatsReader {
  return {
    async tallies(firstDay, scopes) {
      const { workflowId, day, kind, seconds, count } = tallies;
      const whose = scopes
        ? and(ne(workflowId, ALL_WORKFLOWS), inScope(workflowId, scopes))
        : eq(workflowId, ALL_WORKFLOWS);
      return db
        .select({ day, kind, seconds, count: sum(count).mapWith(Number) })
        .from(tallies)
        .where(and(whose, gte(day, firstDay)))
        .groupBy(day, kind, seconds)
        .all();
    },

    async oldestOpen(limit, scopes) {
      const { number, status, workflowId, item } = feedback;
      // The plus keeps SQLite to the index of statuses, off a walk through every closed item.
      const oldest = db
        .select({ number })
        .from(feedback)
        .where(and(inArray(status, [...OPEN_STATUSES]), inScope(workflowId, scopes)))
        .orderBy(sql`+${number}`)
        .limit(limit);
      const rows = db.select({ item }).from(feedback).where(inArray(number, oldest));
      return (await rows.orderBy(number)).map((row) => row.item);
    },
  };
}
