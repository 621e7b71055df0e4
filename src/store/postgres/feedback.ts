import { and, count, eq, inArray, isNotNull, lte, type SQL, sql } from 'drizzle-orm';
import { feedbackNumber } from '../../core/feedback/id.ts';
import type { Item } from '../../core/feedback/item.ts';
import { OPEN_STATUSES } from '../../core/feedback/schema.ts';
import { feedbackConditions, feedbackOrder } from '../conditions.ts';
import type { FeedbackReader } from '../port.ts';
import { cardColumn, gateOf, priorityAt, urgencyOf } from '../rows.ts';
import type { Db } from './connection.ts';
import { feedback } from './schema.ts';
import { containing, inScope } from './sql.ts';

/** The second condition leads the planner to the small indexes. */
export const isOpen = and(
  inArray(feedback.status, [...OPEN_STATUSES]),
  isNotNull(feedback.holdsGate),
);

export async function itemsWhere(
  db: Db,
  condition: SQL | undefined,
  limit: number,
  ...order: SQL[]
): Promise<Item[]> {
  const rows = await db
    .select({ item: feedback.item })
    .from(feedback)
    .where(condition)
    .orderBy(...order)
    .limit(limit);
  return rows.map((row) => row.item);
}

export function feedbackReader(db: Db): FeedbackReader {
  const one = async (condition?: SQL): Promise<Item | undefined> =>
    (await itemsWhere(db, condition, 1))[0];
  const { number, workflowId, type, urgency, status, holdsGate, dueAt, retainedSince } = feedback;

  return {
    async reserveNumber() {
      const { rows } = await db.execute(sql`select nextval('feedback_numbers')`);
      return Number(rows[0]?.['nextval']);
    },
    get: (id) => one(eq(number, feedbackNumber(id))),
    byCard: (channel, ts) => one(eq(feedback.card, cardColumn(channel, ts))),
    openTwin: (createdBy, fingerprint) =>
      one(and(eq(feedback.openFingerprint, fingerprint), eq(feedback.createdBy, createdBy))),
    countOpen: async (createdBy, priority) =>
      db.$count(
        feedback,
        and(isOpen, eq(feedback.createdBy, createdBy), eq(urgency, urgencyOf(priority))),
      ),
    due: (now, limit) => itemsWhere(db, lte(dueAt, now), limit, sql`${dueAt}, ${number}`),
    retained: (closedBy, limit) =>
      itemsWhere(db, lte(retainedSince, closedBy), limit, sql`${retainedSince}`),

    async openCounts(scopes) {
      const rows = await db
        .select({ workflowId, type, urgency, count: count() })
        .from(feedback)
        .where(and(isOpen, inScope(workflowId, scopes)))
        .groupBy(workflowId, type, urgency)
        .orderBy(workflowId);
      return rows.map(({ urgency, ...row }) => ({ ...row, priority: priorityAt(urgency) }));
    },

    gate: async (id) =>
      gateOf(
        await db
          .select({ number, holdsGate, status })
          .from(feedback)
          .where(and(eq(workflowId, id), isNotNull(holdsGate))),
      ),

    list(query, scopes) {
      const words = query.q ? containing(query.q) : undefined;
      const condition = and(
        ...feedbackConditions(feedback, query),
        words,
        inScope(workflowId, scopes),
      );
      return itemsWhere(db, condition, query.limit, ...feedbackOrder(feedback, query));
    },
  };
}
