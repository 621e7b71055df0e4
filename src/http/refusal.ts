import type { Context } from 'hono';
import { ERRORS, Refusal } from '../core/errors.ts';
import { remark } from './request-log.ts';

/** What a caller is told of a failure. The cause of an unexpected one goes only to the log. */
export function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal('internal', "Try again. The service's log has the cause.");
}

/** For protocols that report a failure inside a 200. */
export function remarkIfOurFault(c: Context, err: unknown): void {
  if (ERRORS[refusalOf(err).code].status >= 500) remark(c, { err });
}
