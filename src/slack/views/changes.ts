import { structuredPatch } from 'diff';

/** In both texts together. */
const MOST_LINES = 100_000;
const MOST_CHANGED_LINES = 1000;
/** Comparing takes up to lines × changed lines steps, and holds up everything else meanwhile. */
const MOST_STEPS = 10_000_000;

/** A unified diff: empty if no line differs, undefined if too much does to work it out. */
export function changesBetween(before: string, after: string): string | undefined {
  const lineCount = before.split('\n').length + after.split('\n').length;
  if (lineCount > MOST_LINES) return before === after ? '' : undefined;
  const maxEditLength = Math.min(MOST_CHANGED_LINES, Math.ceil(MOST_STEPS / lineCount));
  const options = { context: 1, maxEditLength };
  const patch = structuredPatch('', '', evenLines(before), evenLines(after), '', '', options);
  return patch?.hunks.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]).join('\n');
}

/** Editors differ in their line ends, which is no change to read. */
function evenLines(text: string): string {
  return `${text.replaceAll('\r\n', '\n').replace(/\n$/, '')}\n`;
}
