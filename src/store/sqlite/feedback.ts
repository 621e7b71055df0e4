import { and, count, eq, lte, sql } from 'drizzle-orm';
import { feedbackNumber } from '../../core/feedback/id.ts';
import type { OpenCount } from '../../core/feedback/queries.ts';
import type { FeedbackReader } from '../port.ts';
import { cardColumn, priorityAt } from '../rows.ts';
import type { Db } from './connection.ts';
import { listItems } from './list.ts';
import { isOpen, type Lookups } from './lookups.ts';
import { feedback } from './schema.ts';
import type { SearchIndex } from './search.ts';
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
  const retained = db
    .select(whole)
    .from(feedback)
    .where(lte(feedback.retainedSince, sql.placeholder('closedBy')))
    .orderBy(feedback.retainedSince)
    .limit(sql.placeholder('limit'))
    .prepare();

  return {
    get: async (id) => byNumber.get({ number: feedbackNumber(id) })?.item,
    byCard: async (channel, ts) => byCard.get({ card: cardColumn(channel, ts) })?.item,
    openTwin: async (createdBy, fingerprint) => lookups.openTwin(createdBy, fingerprint),
    countOpen: async (createdBy, priority) => lookups.countOpen(createdBy, priority),
    gate: async (workflowId) => lookups.gate(workflowId),
    due: async (now, limit) => due.all({ now, limit }).map((row) => row.item),
    retained: async (closedBy, limit) => retained.all({ closedBy, limit }).map((row) => row.item),

    async openCounts(scopes) {
      const { workflowId, type, urgency } = feedback;
      return db
        .select({
          workflowId: sql<string>`${workflowId}`,
          type: sql<OpenCount['type']>`${type}`,
          urgency: sql<number>`${urgency}`,
          count: count(),
        })
        .from(sql`${feedback} indexed by feedback_open`)
        .where(and(isOpen, inScope(workflowId, scopes)))
        .groupBy(workflowId, type, urgency)
        .all()
        .map(({ urgency, ...row }) => ({ ...row, priority: priorityAt(urgency) }));
    },

    async list(query, scopes) {
      if (query.q) await search.catchUp();
      return listItems(db, query, scopes);
    },
  };
}
