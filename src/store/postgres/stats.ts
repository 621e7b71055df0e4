import { and, eq, gte, ne, sql, sum } from 'drizzle-orm';
import type { Change } from '../../core/change.ts';
import { ALL_WORKFLOWS, talliesOf } from '../../core/stats/tallies.ts';
import type { StatsReader } from '../port.ts';
import type { Db } from './connection.ts';
import { isOpen, itemsWhere } from './feedback.ts';
import { feedback, tallies } from './schema.ts';
import { inScope } from './sql.ts';

const { workflowId, day, kind, seconds, count } = tallies;

export async function tally(db: Db, change: Change): Promise<void> {
  for (const one of talliesOf(change)) {
    await db
      .insert(tallies)
      .values(one)
      .onConflictDoUpdate({
        target: [workflowId, day, kind, seconds],
        set: { count: sql`${count} + excluded.count` },
      });
  }
}

export function statsReader(db: Db): StatsReader {
  return {
    async tallies(firstDay, scopes) {
      const whose = scopes
        ? and(ne(workflowId, ALL_WORKFLOWS), inScope(workflowId, scopes))
        : eq(workflowId, ALL_WORKFLOWS);
      return db
        .select({ day, kind, seconds, count: sum(count).mapWith(Number) })
        .from(tallies)
        .where(and(whose, gte(day, firstDay)))
        .groupBy(day, kind, seconds);
    },
    oldestOpen: (limit, scopes) =>
      itemsWhere(
        db,
        and(isOpen, inScope(feedback.workflowId, scopes)),
        limit,
        sql`${feedback.number}`,
      ),
  };
}
