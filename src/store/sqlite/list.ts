import { and, desc, inArray, type SQL, sql } from 'drizzle-orm';
import { isOpen, type Item } from '../../core/feedback/item.ts';
import type { FeedbackQuery } from '../../core/feedback/queries.ts';
import { DELIVERY_STATES, PRIORITIES, STATUSES, TYPES } from '../../core/feedback/schema.ts';
import { feedbackConditions } from '../conditions.ts';
import type { Scopes } from '../port.ts';
import { urgencyOf } from '../rows.ts';
import type { Db } from './connection.ts';
import { feedback } from './schema.ts';
import { matchesOf } from './search.ts';
import { inScope } from './sql.ts';

/** A page costs the same however long the history is. The search index must have caught up. */
export function listItems(db: Db, query: FeedbackQuery, scopes: Scopes): Item[] {
  if (query.sort !== 'priority') return newestFirst(db, query, scopes);

  const { cursor, limit, priority: wanted = PRIORITIES } = query;
  const items: Item[] = [];
  for (const priority of PRIORITIES.toReversed()) {
    const isPassed = cursor && urgencyOf(priority) > urgencyOf(cursor.priority);
    if (isPassed || !wanted.includes(priority) || items.length === limit) continue;
    const part = {
      priority: [priority],
      cursor: priority === cursor?.priority ? cursor : undefined,
      limit: limit - items.length,
    };
    items.push(...newestFirst(db, { ...query, ...part }, scopes));
  }
  return items;
}

function newestFirst(db: Db, query: FeedbackQuery, scopes: Scopes): Item[] {
  const { source, number, filter } = planFor(query, scopes);
  // Numbers are sorted first, so that only the page's own items are read.
  const page = db
    .select({ number })
    .from(source)
    .where(
      and(
        ...feedbackConditions(feedback, filter),
        inScope(feedback.workflowId, scopes),
        // The driver binds a number as a float, which the search index would not seek to.
        query.cursor && sql`${number} < cast(${query.cursor.number} as integer)`,
      ),
    )
    .orderBy(desc(number))
    .limit(query.limit);
  return db
    .select({ item: feedback.item })
    .from(feedback)
    .where(inArray(feedback.number, page))
    .orderBy(desc(feedback.number))
    .all()
    .map((row) => row.item);
}

/** Names the index to walk, since the planner cannot know which values are rare. */
function planFor(
  query: FeedbackQuery,
  scopes: Scopes,
): { source: SQL; number: SQL; filter: FeedbackQuery } {
  if (query.q) {
    const source = sql`${matchesOf(query)} as found cross join ${feedback} on ${feedback.number} = found.rowid`;
    return { source, number: sql`found.rowid`, filter: query };
  }
  const through = (index: string, filter = query): ReturnType<typeof planFor> => ({
    source: sql`${feedback} indexed by ${sql.identifier(index)}`,
    number: sql`${feedback.number}`,
    filter,
  });
  if (query.taskId) return through('feedback_task');
  if (query.chainId) return through('feedback_chain');
  if (query.workflowId) return through('feedback_workflow', withEveryFacet(query));
  // A scope may be a sliver of the history. Its entries in this index are read without their rows.
  const onlyOpen = query.status?.every((status) => isOpen({ status }));
  if (scopes && !onlyOpen) return through('feedback_workflow');
  return through('feedback_facets', withEveryFacet(query));
}

/**
 * Given every facet's values, SQLite visits each combination in the index, newest first, and leaves
 * it at the first entry that is too old for the page.
 */
function withEveryFacet(query: FeedbackQuery): FeedbackQuery {
  return {
    ...query,
    status: query.status ?? [...STATUSES],
    priority: query.priority ?? [...PRIORITIES],
    type: query.type ?? [...TYPES],
    delivery: query.delivery ?? [...DELIVERY_STATES],
  };
}
