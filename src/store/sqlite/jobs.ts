import { and, eq, gt, isNotNull, like, lte, min, type SQL, sql } from 'drizzle-orm';
import type { Job, JobQueue } from '../../core/jobs.ts';
import { withoutNulls } from '../rows.ts';
import type { Db } from './connection.ts';
import { jobs } from './schema.ts';
import { placeholders } from './sql.ts';
import type { Writer } from './writer.ts';

export function jobQueue(db: Db, writer: Writer): JobQueue {
  const given = placeholders('id', 'lane', 'rank', 'owner', 'generation', 'now', 'dueAt');
  const thisJob = eq(jobs.id, given.id);
  const isDue = lte(jobs.dueAt, given.now);

  const laneAfter = db
    .select({ lane: min(jobs.lane) })
    .from(jobs)
    .where(gt(jobs.lane, given.lane))
    .prepare();
  const firstWhere = (place?: SQL): ((values: Record<string, unknown>) => Job | undefined) => {
    const first = db
      .select()
      .from(jobs)
      .where(and(eq(jobs.lane, given.lane), isDue, place))
      .orderBy(jobs.rank, jobs.owner, jobs.id)
      .prepare();
    return (values) => {
      // No `limit`: Drizzle binds it, and SQLite then plans the query anew on each run.
      const row = first.get(values);
      return row && withoutNulls(row);
    };
  };
  // As two searches, each of which the index leads straight to.
  const ofNextOwner = firstWhere(and(eq(jobs.rank, given.rank), gt(jobs.owner, given.owner)));
  const ofNextRank = firstWhere(gt(jobs.rank, given.rank));

  const claim = db
    .update(jobs)
    .set({
      dueAt: sql`${given.dueAt}`,
      unsureSince: sql`coalesce(${jobs.unsureSince}, ${given.now})`,
    })
    .where(and(thisJob, isDue))
    .prepare();
  const remove = db
    .delete(jobs)
    .where(and(thisJob, eq(jobs.generation, given.generation)))
    .prepare();

  return {
    async lanes() {
      const lanes: string[] = [];
      for (
        let lane = laneAfter.get({ lane: '' })?.lane;
        lane;
        lane = laneAfter.get({ lane })?.lane
      ) {
        lanes.push(lane);
      }
      return lanes;
    },

    async next(lane, now, after = { rank: -1, owner: '' }) {
      const values = { lane, now, rank: after.rank, owner: after.owner };
      return ofNextOwner(values) ?? ofNextRank(values);
    },

    claim: ({ id }, now, dueAt) => writer.write(() => claim.run({ id, now, dueAt }).changes > 0),

    finish: ({ id, generation }) =>
      writer.write(() => {
        if (remove.run({ id, generation }).changes > 0) return;
        db.update(jobs)
          .set({ dueAt: 0, failures: 0, unsureSince: null, nonce: jobs.nonce.default })
          .where(eq(jobs.id, id))
          .run();
      }),

    postpone: ({ id }, { dueAt, failures, unsureSince }) =>
      writer.write(() => {
        db.update(jobs)
          .set({ dueAt, failures, unsureSince: unsureSince ?? null })
          .where(eq(jobs.id, id))
          .run();
      }),

    async hasUnsureCard() {
      const unsure = and(isNotNull(jobs.unsureSince), like(jobs.key, 'post-card:%'));
      return db.select({ id: jobs.id }).from(jobs).where(unsure).get() !== undefined;
    },
  };
}
