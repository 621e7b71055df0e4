import { and, count, desc, eq, inArray, lt, lte, type SQL, sql } from 'drizzle-orm';
import { feedbackNumber } from '../../core/feedback/id.ts';
import type { FeedbackQuery } from '../../core/feedback/queries.ts';
import { OPEN_STATUSES } from '../../core/feedback/schema.ts';
import type { FeedbackReader } from '../port.ts';
import { cardColumn, priorityAt, urgencyOf } from '../rows.ts';
import type { Db } from './connection.ts';
import type { Lookups } from './lookups.ts';
import { feedback } from './schema.ts';
import { containing, type SearchIndex } from './search.ts';
import { inScope } from './sql.ts';

export function feedbackReader(
  db: Db,
  lookups: Lookups,
  search: SearchIndex,
): Omit<FeedbackReader, 'reserveNumber'> {
  const whole = { item: feedback.item };
  const byNumber = db
    .select(whole)
    .from(feedback)
    .where(eq(feedback.number, sql.placeholder('number')))
    .prepare();
  const byCard = db
    .select(whole)
    .from(feedback)
    .where(eq(feedback.card, sql.placeholder('card')))
    .prepare();
  const due = db
    .select(whole)
    .from(feedback)
    .where(lte(feedback.dueAt, sql.placeholder('now')))
    .orderBy(feedback.dueAt)
    .limit(sql.placeholder('limit'))
    .prepare();

  return {
    get: async (id) => byNumber.get({ number: feedbackNumber(id) })?.item,
    byCard: async (channel, ts) => byCard.get({ card: cardColumn(channel, ts) })?.item,
    openTwin: async (createdBy, fingerprint) => lookups.openTwin(createdBy, fingerprint),
    countOpen: async (createdBy, priority) => lookups.countOpen(createdBy, priority),
    gate: async (workflowId) => lookups.gate(workflowId),
    due: async (now, limit) => due.all({ now, limit }).map((row) => row.item),

    async openCounts(scopes) {
      const { workflowId, type, urgency, status } = feedback;
      return db
        .select({ workflowId, type, urgency, count: count() })
        .from(feedback)
        .where(and(inArray(status, [...OPEN_STATUSES]), inScope(workflowId, scopes)))
        .groupBy(sql`+${workflowId}`, type, urgency)
        .all()
        .map(({ urgency, ...row }) => ({ ...row, priority: priorityAt(urgency) }));
    },

    async list(query, scopes) {
      if (query.q) await search.catchUp();
      const order = [
        ...(query.sort === 'priority' ? [desc(feedback.urgency)] : []),
        desc(feedback.number),
      ];
      // Numbers are sorted first, so that only the page's own items are read.
      const page = db
        .select({ number: feedback.number })
        .from(feedback)
        .where(and(...filtersOf(query), inScope(feedback.workflowId, scopes)))
        .orderBy(...order)
        .limit(query.limit);
      const rows = db
        .select(whole)
        .from(feedback)
        .where(inArray(feedback.number, page))
        .orderBy(...order)
        .all();
      return rows.map((row) => row.item);
    },
  };
}

function filtersOf(query: FeedbackQuery): (SQL | undefined)[] {
  const { status, type, priority, delivery, workflowId, chainId, taskId, q } = query;
  return [
    status && inArray(feedback.status, status),
    type && inArray(feedback.type, type),
    priority && inArray(feedback.urgency, priority.map(urgencyOf)),
    delivery && inArray(feedback.delivery, delivery),
    workflowId ? eq(feedback.workflowId, workflowId) : undefined,
    chainId ? eq(feedback.chainId, chainId) : undefined,
    taskId ? eq(feedback.taskId, taskId) : undefined,
    q ? containing(q) : undefined,
    pastCursor(query),
  ];
}

function pastCursor({ cursor, sort }: FeedbackQuery): SQL | undefined {
  if (!cursor) return undefined;
  if (sort !== 'priority') return lt(feedback.number, cursor.number);
  return sql`(${feedback.urgency}, ${feedback.number}) < (${urgencyOf(cursor.priority)}, ${cursor.number})`;
}
