import { z } from 'zod';
import { duration, identifier, pageSize, text } from '../input/fields.ts';
import { SECOND } from '../time.ts';
import {
  DELIVERY_STATES,
  feedbackSchema,
  type FeedbackType,
  PRIORITIES,
  type Priority,
  STATUSES,
  TYPES,
} from './schema.ts';

export const waitSchema = z.object({
  wait: duration
    .refine((span) => span <= 300 * SECOND, 'The limit is 300 seconds. Ask again when it is over.')
    .optional()
    .describe('Seconds to wait for news, up to 300.'),
  after: z.int().min(0).optional().describe('Wait for any `version` later than this one.'),
});
export type Wait = z.output<typeof waitSchema>;

/** Where a page ended: its last item's priority and number. */
interface Position {
  priority: Priority;
  number: number;
}

export function cursorAt({ priority, number }: Position): string {
  return `${priority}.${number}`;
}

const cursorSchema = z.string().transform((cursor, context): Position => {
  const [, word, number] = /^(\w+)\.(\d{1,15})$/.exec(cursor) ?? [];
  const priority = PRIORITIES.find((known) => known === word);
  if (priority) return { priority, number: Number(number) };
  context.addIssue("Send a page's nextCursor, unchanged.");
  return z.NEVER;
});

export const feedbackQuerySchema = z.object({
  status: z.array(z.enum(STATUSES)).optional(),
  type: z.array(z.enum(TYPES)).optional(),
  priority: z.array(z.enum(PRIORITIES)).optional(),
  delivery: z.array(z.enum(DELIVERY_STATES)).optional(),
  workflowId: identifier.optional(),
  chainId: identifier.optional(),
  taskId: identifier.optional(),
  q: text(200).optional().describe('Words that must all be in the question or the answer.'),
  sort: z.enum(['newest', 'priority']).optional(),
  limit: pageSize(50, 1000),
  cursor: cursorSchema.optional(),
});
export type FeedbackQuery = z.output<typeof feedbackQuerySchema>;

export const feedbackPageSchema = z.object({
  items: z.array(feedbackSchema),
  nextCursor: z.string().optional(),
});
export type FeedbackPage = z.output<typeof feedbackPageSchema>;

export const summarySchema = z.object({
  open: z.int(),
  highestPriority: z.enum(PRIORITIES).optional(),
  byPriority: z.record(z.string(), z.int()),
  byType: z.record(z.string(), z.int()),
  byWorkflow: z.record(z.string(), z.int()),
});
export type Summary = z.output<typeof summarySchema>;

export interface OpenCount {
  workflowId: string;
  type: FeedbackType;
  priority: Priority;
  count: number;
}

export function summarise(counts: OpenCount[]): Summary {
  const totalsBy = (
    field: 'workflowId' | 'type' | 'priority',
    always: readonly string[],
  ): Record<string, number> => {
    const totals = new Map(always.map((name) => [name, 0]));
    for (const row of counts) totals.set(row[field], (totals.get(row[field]) ?? 0) + row.count);
    return Object.fromEntries(totals);
  };
  const byPriority = totalsBy('priority', PRIORITIES);
  return {
    open: counts.reduce((sum, row) => sum + row.count, 0),
    highestPriority: PRIORITIES.findLast((priority) => byPriority[priority]),
    byPriority,
    byType: totalsBy('type', TYPES),
    byWorkflow: totalsBy('workflowId', []),
  };
}
