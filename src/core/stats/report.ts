import { z } from 'zod';
import { summarySchema } from '../feedback/queries.ts';
import { type Feedback, feedbackSchema } from '../feedback/schema.ts';
import { DAY, iso } from '../time.ts';
import { dayOf, type Tally } from './tallies.ts';

const EXCERPT_LENGTH = 200;

export const statsQuerySchema = z.object({
  days: z.int().min(1).max(366).default(30).describe('How many days to report, today included.'),
});
export type StatsQuery = z.output<typeof statsQuerySchema>;

const activitySchema = z.object({
  asked: z.int(),
  answered: z.int(),
  secondsToAnswer: z
    .object({ median: z.int(), p90: z.int() })
    .optional()
    .describe('To two significant figures. Absent if nothing was answered.'),
});
type Activity = z.output<typeof activitySchema>;

const briefSchema = feedbackSchema
  .pick({ id: true, workflowId: true, type: true, priority: true, createdAt: true, delivery: true })
  .extend({ excerpt: z.string().describe('The start of the question.') });
export type Brief = z.output<typeof briefSchema>;

export const statsSchema = z
  .object({
    summary: summarySchema.describe('Of the items that are open now.'),
    longestWaiting: z.array(briefSchema).describe('Up to ten open items, oldest first.'),
    failedDeliveries: z.array(briefSchema).describe('Up to ten open items, most urgent first.'),
    total: activitySchema,
    days: z
      .array(z.object({ day: z.iso.date(), ...activitySchema.shape }))
      .describe('Every day in UTC, oldest first. An answer counts on the day it was given.'),
  })
  .meta({ id: 'Stats' });
export type Stats = z.output<typeof statsSchema>;

export function lastDays(count: number, now: number): string[] {
  return Array.from({ length: count }, (_, index) => dayOf(iso(now - (count - 1 - index) * DAY)));
}

export function activityOver(days: string[], tallies: Tally[]): Pick<Stats, 'total' | 'days'> {
  const byDay = new Map(days.map((day) => [day, [] as Tally[]]));
  for (const tally of tallies) byDay.get(tally.day)?.push(tally);
  return {
    total: activityOf([...byDay.values()].flat()),
    days: Array.from(byDay, ([day, ofDay]) => ({ day, ...activityOf(ofDay) })),
  };
}

export function briefOf(item: Feedback): Brief {
  const { id, workflowId, type, priority, createdAt, delivery, content } = item;
  const excerpt = Array.from(content).slice(0, EXCERPT_LENGTH).join('');
  return { id, workflowId, type, priority, createdAt, delivery, excerpt };
}

function activityOf(tallies: Tally[]): Activity {
  const answers = tallies
    .filter(({ kind }) => kind === 'answered')
    .sort((one, other) => one.seconds - other.seconds);
  const answered = totalOf(answers);
  const asked = totalOf(tallies) - answered;
  if (answered === 0) return { asked, answered };
  const secondsToAnswer = { median: percentile(answers, 50), p90: percentile(answers, 90) };
  return { asked, answered, secondsToAnswer };
}

/** The time within which this many in a hundred of the answers, quickest first, were given. */
function percentile(answers: Tally[], percent: number): number {
  let remaining = Math.ceil((totalOf(answers) * percent) / 100);
  for (const { seconds, count } of answers) {
    remaining -= count;
    if (remaining <= 0) return seconds;
  }
  return 0;
}

function totalOf(tallies: Tally[]): number {
  return tallies.reduce((sum, { count }) => sum + count, 0);
}
