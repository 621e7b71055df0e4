import parseDuration from 'parse-duration';
import { SECOND } from '../core/time.ts';
import { HandraiseError } from './errors.ts';

/** `'90s'`, `'15m'`, `'2 hours'`, `'1d'`, or a number of seconds. */
export type Duration = string | number;

// The library skips what it does not understand, which would read "1 hour 5 lunches" as an hour.
const DURATION = /^(\d+(\.\d+)? ?(ms|(s|sec|second|m|min|minute|h|hr|hour|d|day|w|week)s?),? ?)+$/i;

/** `name` is the option to blame. */
export function milliseconds(duration: Duration, name: string): number {
  if (typeof duration === 'number' && duration >= 0) return duration * SECOND;
  const written = String(duration).trim();
  if (/^\d+(\.\d+)?$/.test(written)) return Number(written) * SECOND;
  if (DURATION.test(written)) return parseDuration(written) ?? 0;
  const message = `${name}: Write a duration such as 90s, 15m, "2 hours" or 1d.`;
  throw new HandraiseError('invalid', message);
}
