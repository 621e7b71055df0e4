import { DateTime } from 'luxon';
import { z } from 'zod';

const ZONED = /^\d{4}-\d\d-\d\d[T ]\d.*(Z|UTC|GMT|[+-]\d\d(:?\d\d)?)$/i;

/** A moment in time, in milliseconds. Without a zone it could be any of a day's worth, so it needs one. */
export const instant = z
  .string()
  .max(60)
  .transform((raw, context) => {
    const written = raw.trim();
    const asIso = written
      .toUpperCase()
      .replace(' ', 'T')
      .replaceAll(' ', '')
      .replace(/(UTC|GMT)$/, 'Z');
    const time = ZONED.test(written) ? DateTime.fromISO(asIso) : DateTime.fromRFC2822(written);
    if (time.isValid) return time.toMillis();
    context.addIssue('Write a date and time with its zone, such as 2027-01-04T17:00:00Z.');
    return z.NEVER;
  });
