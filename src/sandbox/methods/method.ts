import { z } from 'zod';
import { Refusal, refuse } from '../refusal.ts';
import { parseOr } from '../validation/parse.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Calls a minute, by Slack's tiers. */
export const TIER = { 2: 20, 3: 50, 4: 100, special: 600 };

export interface Method {
  /** Calls a minute, or else about one a second in each channel. */
  rate: number | 'per-channel';
  scope?: string;
  token?: 'botToken' | 'appToken';
  run(input: unknown, workspace: Workspace): object;
}

export function method<Args>(
  terms: Omit<Method, 'run'>,
  args: z.ZodType<Args>,
  run: (args: Args, workspace: Workspace) => object,
): Method {
  return {
    ...terms,
    run: (input, workspace) => run(parseOr('invalid_arguments', args, input), workspace),
  };
}

export function requireScope({ scopes }: Workspace, needed: string): void {
  if (scopes.includes(needed)) return;
  throw new Refusal('missing_scope', [], { needed, provided: scopes.join(',') });
}

export const paging = {
  cursor: z.string().optional(),
  limit: z.coerce.number().int().min(0).optional(),
};

/** A cursor names the next page's first item, so arrivals between two calls shift nothing. */
export function paginate<T>(
  items: T[],
  keyOf: (item: T) => string,
  { cursor, limit }: { cursor?: string; limit?: number },
): [page: T[], more: object] {
  const cursorOf = (item: T): string => btoa(`next:${keyOf(item)}`);
  const start = cursor ? items.findIndex((item) => cursorOf(item) === cursor) : 0;
  if (start < 0) refuse('invalid_cursor');
  const end = start + Math.min(limit || 100, 999);
  const next = items[end];
  return [
    items.slice(start, end),
    { has_more: !!next, response_metadata: { next_cursor: next ? cursorOf(next) : '' } },
  ];
}
