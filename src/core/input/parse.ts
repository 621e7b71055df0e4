import { z } from 'zod';
import { invalid } from '../errors.ts';
import { loosen, type Path } from './loosen.ts';
import { nearest } from './nearest.ts';

export interface Mistake {
  path: Path;
  message: string;
}

const MOST_MISTAKES = 20;

class EnoughMistakes extends Error {}

/** Reads loosely written input. With any mistake there is no value. An `excused` field is left out. */
export function readInput<Schema extends z.ZodType>(
  schema: Schema,
  written: unknown,
  excused?: (mistake: Mistake) => boolean,
): { value: z.output<Schema> } | { mistakes: Mistake[] } {
  const mistakes: Mistake[] = [];
  try {
    const loosened = loosen(schema, written, (path, message) => {
      if (excused?.({ path, message })) return;
      if (mistakes.push({ path, message }) === MOST_MISTAKES) throw new EnoughMistakes();
    });
    const result = schema.safeParse(loosened);
    if (result.success && mistakes.length === 0) return { value: result.data };
    // Any option doubles the cost of a parse, so only what is refused pays for the wording.
    const { error } = schema.safeParse(loosened, { error: explain });
    mistakes.push(...(error?.issues.slice(0, MOST_MISTAKES - mistakes.length) ?? []));
  } catch (error) {
    if (!(error instanceof EnoughMistakes)) throw error;
  }
  return { mistakes };
}

/** Reads loosely written input, or refuses it with each field that is wrong. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  written: unknown,
): z.output<Schema> {
  const result = readInput(schema, written);
  if ('value' in result) return result.value;
  throw invalid(...result.mistakes.map(({ path, message }) => ({ path: dotted(path), message })));
}

export function isUnknownField({ message }: Mistake): boolean {
  return message.startsWith('Unknown field');
}

export function dotted(path: Path): string {
  return path.map((step) => String(step).slice(0, 100)).join('.');
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list, such as ["a", "b"]',
  object: 'an object, such as {"name": "value"}',
};

function oneOf(known: string[], written: unknown): string {
  const guess = typeof written === 'string' ? ` Did you mean "${nearest(written, known)}"?` : '';
  return `Use one of: ${known.join(', ')}.${guess}`;
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_value') return oneOf(issue.values.map(String), issue.input);
  if (issue.input === undefined || issue.input === null) return 'It is required.';
  if (issue.code === 'invalid_type')
    return `Expected ${TYPE_NAMES[issue.expected] ?? issue.expected}.`;
  if (issue.code === 'too_big') return `It can be at most ${issue.maximum}.`;
  if (issue.code !== 'too_small') return undefined;
  return issue.origin === 'array' ? 'Give at least one.' : `It must be at least ${issue.minimum}.`;
}
