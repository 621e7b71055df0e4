import { DrizzleQueryError } from 'drizzle-orm';
import pg from 'pg';
import { Refusal } from '../../core/errors.ts';

/** Classes of SQLSTATE that are about the server's state, not about the query. */
const UNAVAILABLE = /^(08|25|28|3D|40|53|55|57|58)/;

/** Drizzle's own error quotes the query's parameters, and so an item's text. This is the one beneath. */
export function driverError(error: unknown): Error {
  const cause = error instanceof DrizzleQueryError ? error.cause : error;
  if (cause instanceof AggregateError) return driverError(cause.errors[0]);
  return cause instanceof Error ? cause : new Error('The query failed.');
}

function explain(error: unknown): never {
  const cause = driverError(error);
  const isBug =
    cause instanceof pg.DatabaseError
      ? !UNAVAILABLE.test(cause.code ?? '')
      : cause instanceof TypeError;
  if (isBug) throw cause;
  // A connection can break just after its commit, so this cannot promise that nothing was saved.
  const message = `The database is unavailable (${cause.message}). Try again shortly; a repeat is safe.`;
  throw new Refusal('store_unavailable', message, { retryAfter: 1 }, { cause });
}

/** The same methods, failing as the port says they do. */
export function explained<Methods extends object>(methods: Methods): Methods {
  const entries = Object.entries(methods).map(([name, method]) => [
    name,
    (...values: unknown[]) => method(...values).catch(explain),
  ]);
  return Object.fromEntries(entries) as Methods;
}
