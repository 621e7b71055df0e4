import { and, eq, isNotNull, like, lte, sql } from 'drizzle-orm';
import type { JobQueue } from '../../core/jobs.ts';
import { withoutNulls } from '../rows.ts';
import type { Db } from './connection.ts';
import { jobs } from './schema.ts';

export function jobQueue(db: Db): JobQueue {
  return {
    async lanes() {
      // From one lane to the next through the index, however long their queues are.
      const { rows } = await db.execute<{ lane: string }>(sql`
        with recursive lanes as (
          select min(lane) as lane from jobs
          union all
          select (select min(lane) from jobs where lane > lanes.lane) from lanes where lane is not null
        )
        select lane from lanes where lane is not null`);
      return rows.map((row) => row.lane);
    },

    async next(lane, now, after) {
      const place = after && sql`(${jobs.rank}, ${jobs.owner}) > (${after.rank}, ${after.owner})`;
      const rows = await db
        .select()
        .from(jobs)
        .where(and(eq(jobs.lane, lane), lte(jobs.dueAt, now), place))
        .orderBy(jobs.rank, jobs.owner, jobs.id)
        .limit(1);
      return rows.map(withoutNulls)[0];
    },

    async claim({ id, unsureSince }, now, dueAt) {
      // If another replica has begun an attempt since this one read the job, it must be read again.
      const asRead = sql`${jobs.unsureSince} is not distinct from ${unsureSince ?? null}`;
      const { rowCount } = await db
        .update(jobs)
        .set({ dueAt, unsureSince: unsureSince ?? now })
        .where(and(eq(jobs.id, id), lte(jobs.dueAt, now), asRead));
      return rowCount === 1;
    },

    async finish({ id, generation }) {
      const { rowCount } = await db
        .delete(jobs)
        .where(and(eq(jobs.id, id), eq(jobs.generation, generation)));
      if (rowCount === 0)
        await db
          .update(jobs)
          .set({ dueAt: 0, failures: 0, unsureSince: null, nonce: jobs.nonce.default })
          .where(eq(jobs.id, id));
    },

    async postpone({ id }, { dueAt, failures, unsureSince }) {
      await db
        .update(jobs)
        .set({ dueAt, failures, unsureSince: unsureSince ?? null })
        .where(eq(jobs.id, id));
    },

    hasUnsureCard: async () =>
      (await db.$count(jobs, and(isNotNull(jobs.unsureSince), like(jobs.key, 'post-card:%')))) > 0,
  };
}
