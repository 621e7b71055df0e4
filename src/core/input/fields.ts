import { z } from 'zod';
import { millisecondsIn } from '../duration.ts';
import { DAY } from '../time.ts';
import { hinted } from './hints.ts';

export function count(amount: number): string {
  return amount.toLocaleString('en-US');
}

/** Text of up to `max` characters, where an emoji counts as one. It is kept exactly as sent. */
export function text(max: number): z.ZodString {
  return z.string().max(max, `It is over the limit of ${count(max)} characters. Send less.`);
}

/** Text in someone's own words: never blank, and never taken for a value. */
export function prose(max: number): z.ZodString {
  const schema = text(max).refine((value) => /\S/.test(value), 'It is blank. Write some text.');
  return hinted(schema, { freeText: true });
}

export const identifier = text(200)
  .trim()
  .min(1, 'It is blank. Give an id, such as "acme/api#12".')
  .refine((id) => !/[\p{Cc}\p{Cs}]/u.test(id), 'Use printable characters only, on one line.')
  .refine((id) => id !== '.' && id !== '..', 'A URL cannot carry this id. Choose another.');

export function listOf<Element extends z.ZodType>(
  element: Element,
  max: number,
): z.ZodArray<Element> {
  return z.array(element).max(max, `It is over the limit of ${count(max)} entries. Send fewer.`);
}

export function pageSize(usual: number, max: number): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).max(max, `A page holds at most ${max}. Follow nextCursor.`).default(usual);
}

const LONGEST_DURATION = 3650 * DAY;
const HOW_LONG = 'Write a duration such as 90s, 15m, "2 hours" or 1d, of up to ten years.';

/** In milliseconds. */
export const duration = z.union([text(50), z.number()], HOW_LONG).transform((written, context) => {
  const span = millisecondsIn(String(written).trim());
  if (span !== undefined && span <= LONGEST_DURATION) return span;
  context.addIssue(HOW_LONG);
  return z.NEVER;
});

export const positiveDuration = duration.refine((span) => span > 0, 'It must be more than zero.');
