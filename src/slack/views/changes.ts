import { structuredPatch } from 'diff';

/** Comparing is quadratic at worst, and holds up everything else while it runs. */
const BOUNDS = { maxEditLength: 1000, timeout: 250 };

/** A unified diff: empty if no line differs, undefined if too much does to work it out. */
export function changesBetween(before: string, after: string): string | undefined {
  const lines = (text: string): string => `${text.replaceAll('\r\n', '\n').replace(/\n$/, '')}\n`;
  const patch = structuredPatch('', '', lines(before), lines(after), '', '', {
    context: 1,
    ...BOUNDS,
  });
  return patch?.hunks.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]).join('\n');
}
