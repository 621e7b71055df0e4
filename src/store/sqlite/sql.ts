import { type Column, or, Param, Placeholder, type Query, type SQL, sql } from 'drizzle-orm';
import type { Scopes } from '../port.ts';
import type { Db } from './connection.ts';

/** A placeholder for each of `names`, under that name. */
export function placeholders<Name extends string>(...names: Name[]): Record<Name, Placeholder> {
  const entries = names.map((name) => [name, sql.placeholder(name)]);
  return Object.fromEntries(entries) as Record<Name, Placeholder>;
}

/**
 * Prepares a write whose values are `placeholders`; one that is left out is null. Drizzle's own
 * `prepare` works out on every run which parameter is which, and that shows in each create.
 */
export function prepareWrite(db: Db, query: { toSQL(): Query }): (values: object) => void {
  const { sql: text, params } = query.toSQL();
  const statement = db.$client.prepare(text);
  const readers = params.map((param): ((values: object) => unknown) => {
    if (!(param instanceof Param && param.value instanceof Placeholder)) return () => param;
    const {
      encoder,
      value: { name },
    } = param;
    return (values) => encoder.mapToDriverValue(Reflect.get(values, name)) ?? null;
  });
  return (values) => void statement.run(readers.map((read) => read(values)));
}

export function inScope(workflowId: Column, scopes: Scopes): SQL | undefined {
  // Of GLOB's wildcards, a scope knows only the star.
  const globs = scopes?.map((scope) => scope.replaceAll(/[?[]/g, '[$&]'));
  return globs && or(...globs.map((glob) => sql`${workflowId} glob ${glob}`));
}
