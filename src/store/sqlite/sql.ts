import { type Column, or, type Placeholder, type SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { Scopes } from '../port.ts';

/** A placeholder for each of `names`, under that name. */
export function placeholders<Name extends string>(...names: Name[]): Record<Name, Placeholder> {
  const entries = names.map((name) => [name, sql.placeholder(name)]);
  return Object.fromEntries(entries) as Record<Name, Placeholder>;
}

/** For an upsert: sets each of `names` to what the insert offered. */
export function asOffered<Name extends string>(...names: Name[]): Record<Name, SQL> {
  const entries = names.map((name) => [name, sql`excluded.${sql.identifier(toSnakeCase(name))}`]);
  return Object.fromEntries(entries) as Record<Name, SQL>;
}

export function inScope(workflowId: Column, scopes: Scopes): SQL | undefined {
  // Of GLOB's wildcards, a scope knows only the star.
  const globs = scopes?.map((scope) => scope.replaceAll(/[?[]/g, '[$&]'));
  return globs && or(...globs.map((glob) => sql`${workflowId} glob ${glob}`));
}
