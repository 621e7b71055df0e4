import type { Context } from 'hono';
import { ERRORS, problemOf, Refusal } from '../core/errors.ts';
import { remark } from './request-log.ts';

export function problemResponse(error: unknown, c: Context): Response {
  const refusal = refusalOf(error);
  const { status } = ERRORS[refusal.code];
  remark(c, { code: refusal.code, err: status >= 500 ? error : undefined });

  const { retryAfter } = refusal.particulars;
  if (retryAfter) c.header('Retry-After', String(retryAfter));
  if (status === 401) c.header('WWW-Authenticate', 'Bearer');
  c.header('Content-Type', 'application/problem+json');
  return c.body(JSON.stringify({ ...problemOf(refusal), instance: c.req.path }), status);
}

/** What a caller is told of a failure. The cause of an unexpected one goes only to the log. */
export function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal('internal', "Try again. The service's log has the cause.");
}

/** For protocols that report a failure inside a 200. */
export function remarkIfOurFault(c: Context, err: unknown): void {
  if (ERRORS[refusalOf(err).code].status >= 500) remark(c, { err });
}
