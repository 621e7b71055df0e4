import parseDuration from 'parse-duration';
import { SECOND } from './time.ts';

// The library skips what it does not understand, which would read "1 hour 5 lunches" as an hour.
const DURATION = /^(\d+(\.\d+)? ?(ms|(s|sec|second|m|min|minute|h|hr|hour|d|day|w|week)s?),? ?)+$/i;

/** Reads `90s`, `15m`, `2 hours`, `1d`, or a bare number of seconds. */
export function millisecondsIn(written: string): number | undefined {
  if (/^\d+(\.\d+)?$/.test(written)) return Math.round(Number(written) * SECOND);
  return DURATION.test(written) ? Math.round(parseDuration(written) ?? 0) : undefined;
}
