import { ERRORS, Refusal } from '../core/errors.ts';
import type { Logger } from '../service/log.ts';

/** What a caller is told of a failure. The cause of an unexpected one goes only to the log. */
export function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  return new Refusal('internal', "Try again. The service's log has the cause.");
}

export function logIfOurFault(log: Logger, error: unknown, route?: string): void {
  if (ERRORS[refusalOf(error).code].status < 500) return;
  log.error({ err: error, route }, 'A request failed.');
}
