import { type Column, eq, gt, inArray, type SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { FeedbackQuery } from '../core/feedback/queries.ts';
import type { EventFilter } from './port.ts';
import { type FeedbackRow, urgencyOf } from './rows.ts';

// The parts of queries that read the same in every dialect.

type Conditions = (SQL | undefined)[];
type FeedbackColumns = Record<keyof FeedbackRow, Column>;

/** All but the search for words, the cursor and the key's scope. */
export function feedbackConditions(feedback: FeedbackColumns, query: FeedbackQuery): Conditions {
  const { status, type, priority, delivery, workflowId, chainId, taskId } = query;
  return [
    status && inArray(feedback.status, status),
    type && inArray(feedback.type, type),
    priority && inArray(feedback.urgency, priority.map(urgencyOf)),
    delivery && inArray(feedback.delivery, delivery),
    equalIfGiven(feedback.workflowId, workflowId),
    equalIfGiven(feedback.chainId, chainId),
    equalIfGiven(feedback.taskId, taskId),
  ];
}

export function eventConditions(
  events: Record<'id' | 'type' | 'workflowId' | 'feedbackId', Column>,
  filter: EventFilter,
): Conditions {
  return [
    gt(events.id, filter.cursor ?? 0),
    equalIfGiven(events.workflowId, filter.workflowId),
    equalIfGiven(events.feedbackId, filter.feedbackId),
    filter.types && inArray(events.type, filter.types),
  ];
}

/** For an upsert: sets each of `names` to what the insert offered. */
export function asOffered<Name extends string>(...names: Name[]): Record<Name, SQL> {
  const entries = names.map((name) => [name, sql`excluded.${sql.identifier(toSnakeCase(name))}`]);
  return Object.fromEntries(entries) as Record<Name, SQL>;
}

function equalIfGiven(column: Column, value?: string): SQL | undefined {
  return value === undefined ? undefined : eq(column, value);
}
