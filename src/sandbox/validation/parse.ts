import { z } from 'zod';
import { Refusal } from '../refusal.ts';

/** Parses, or refuses with `code` and a line for each problem. */
export function parseOr<T>(code: string, schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) => `/${path.join('/')}: ${message}`);
  throw new Refusal(code, problems);
}

/** Why `attempt` is refused; empty if it is not. */
export function problemsOf(attempt: () => unknown): string[] {
  try {
    attempt();
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.problems.map((problem) => `${error.code} ${problem}`);
  }
}

/** Forms carry objects as JSON strings. What is not JSON is left for the schema to refuse. */
export function fromJson(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

export const flag = z.union([z.boolean(), z.stringbool()]).optional();
