import { and, count, desc, eq, inArray, isNotNull, lt, lte, type SQL, sql } from 'drizzle-orm';
import { feedbackId, feedbackNumber } from '../../core/feedback/id.ts';
import type { Item } from '../../core/feedback/item.ts';
import type { FeedbackQuery } from '../../core/feedback/queries.ts';
import { OPEN_STATUSES } from '../../core/feedback/schema.ts';
import { feedbackConditions } from '../conditions.ts';
import type { FeedbackReader } from '../port.ts';
import { cardColumn, priorityAt, urgencyOf } from '../rows.ts';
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
  const { number, workflowId, type, urgency, holdsGate, dueAt, retainedSince } = feedback;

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

    async gate(id) {
      const rows = await db
        .select({ number, holdsGate, open: sql<boolean>`${isOpen}` })
        .from(feedback)
        .where(and(eq(workflowId, id), isNotNull(holdsGate)))
        .orderBy(number);
      return {
        blockedBy: rows.filter((row) => row.holdsGate).map((row) => feedbackId(row.number)),
        open: rows.filter((row) => row.open).length,
      };
    },

    list(query, scopes) {
      const condition = and(
        ...feedbackConditions(feedback, query),
        query.q ? containing(query.q) : undefined,
        pastCursor(query),
        inScope(workflowId, scopes),
      );
      const order = query.sort === 'priority' ? [desc(urgency), desc(number)] : [desc(number)];
      return itemsWhere(db, condition, query.limit, ...order);
    },
  };
}

function pastCursor({ cursor, sort }: FeedbackQuery): SQL | undefined {
  const { urgency, number } = feedback;
  if (!cursor) return undefined;
  if (sort !== 'priority') return lt(number, cursor.number);
  return sql`(${urgency}, ${number}) < (${urgencyOf(cursor.priority)}, ${cursor.number})`;
}
