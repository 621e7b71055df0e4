/** The text if it fits in `length`, and else its start, marked as cut. */
export function cut(text: string, length: number): string {
  const mark = '\n… (cut here)';
  if (text.length <= length) return text;
  return text.slice(0, length - mark.length).replace(/\p{Cs}$/u, '') + mark;
}

/** A code block that nothing in `text` can close. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export function listed(lead: string, entries: string[]): string {
  const list = entries.map((entry) => `- ${entry.replaceAll('\n', '\n  ')}`).join('\n');
  return `${lead}\n\n${list}`.trim();
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}
