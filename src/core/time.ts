/** Milliseconds since the epoch. Injected everywhere, so that tests move time instead of sleeping. */
export type Clock = () => number;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

let latest = { time: 0, written: new Date(0).toISOString() };

/** Remembers its last result, since one change writes the same moment in many places. */
export function iso(time: number): string {
  if (time !== latest.time) latest = { time, written: new Date(time).toISOString() };
  return latest.written;
}

/** A span as a person would say it, to the nearest minute: `40 min`, `2 h 30 min`, `3 d`. */
export function spanInWords(span: number): string {
  if (span < MINUTE) return `${Math.max(0, Math.round(span / SECOND))} s`;
  const minutes = Math.round(span / MINUTE);
  const parts: [number, string][] = [
    [Math.floor(minutes / (24 * 60)), 'd'],
    [Math.floor(minutes / 60) % 24, 'h'],
    [minutes % 60, 'min'],
  ];
  return parts
    .filter(([amount]) => amount > 0)
    .slice(0, 2)
    .map(([amount, unit]) => `${amount} ${unit}`)
    .join(' ');
}

/** Doubles from one second up to `cap`, less up to a quarter so that retries spread out. */
export function backoff(failures: number, cap: number): number {
  return Math.round(Math.min(SECOND * 2 ** (failures - 1), cap) * (1 - Math.random() / 4));
}
