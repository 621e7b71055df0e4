import { and, count, eq, inArray, lte, sql } from 'drizzle-orm';
import { feedbackNumber } from '../../core/feedback/id.ts';
import { isOpen } from '../../core/feedback/item.ts';
import { OPEN_STATUSES } from '../../core/feedback/schema.ts';
import { feedbackConditions, feedbackOrder } from '../conditions.ts';
import type { FeedbackReader } from '../port.ts';
import { cardColumn, priorityAt } from '../rows.ts';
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

    async retained(closedBy, limit) {
      const since = feedback.retainedSince;
      const rows = db
        .select(whole)
        .from(feedback)
        .where(lte(since, closedBy))
        .orderBy(since)
        .limit(limit);
      return rows.all().map((row) => row.item);
    },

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
      const order = feedbackOrder(feedback, query);
      const words = query.q ? containing(query.q) : undefined;
      // The planner does not know that open items are few, and would walk a type's whole history.
      const onlyOpen = query.status?.every((status) => isOpen({ status }));
      const source = onlyOpen ? sql`${feedback} indexed by feedback_status` : sql`${feedback}`;
      // Numbers are sorted first, so that only the page's own items are read.
      const page = db
        .select({ number: sql`${feedback.number}` })
        .from(source)
        .where(
          and(...feedbackConditions(feedback, query), words, inScope(feedback.workflowId, scopes)),
        )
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
