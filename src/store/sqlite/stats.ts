import { and, eq, gte, inArray, ne, sql, sum } from 'drizzle-orm';
import type { Change } from '../../core/change.ts';
import { ALL_WORKFLOWS, talliesOf } from '../../core/stats/tallies.ts';
import type { StatsReader } from '../port.ts';
import type { Db } from './connection.ts';
import { isOpen } from './lookups.ts';
import { feedback, tallies } from './schema.ts';
import { inScope } from './sql.ts';

/** Returns what counts a change, inside the transaction that applies it. */
export function prepareTallies(db: Db): (change: Change) => void {
  const add = db.$client.prepare(
    `insert into tallies (workflow_id, day, kind, seconds, count)
     values (?, ?, ?, ?, ?)
     on conflict do update set count = count + excluded.count`,
  );
  return (change) => {
    for (const { workflowId, day, kind, seconds, count } of talliesOf(change))
      add.run(workflowId, day, kind, seconds, count);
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
      const { number, workflowId, item } = feedback;
      const oldest = db
        .select({ number: sql`${number}` })
        .from(sql`${feedback} indexed by feedback_open`)
        .where(and(isOpen, inScope(workflowId, scopes)))
        .orderBy(number)
        .limit(limit);
      const rows = db.select({ item }).from(feedback).where(inArray(number, oldest));
      return (await rows.orderBy(number)).map((row) => row.item);
    },
  };
}
