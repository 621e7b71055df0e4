/** The text if it fits in `length`, and else its start, marked as cut. */
export function cut(text: string, length: number): string {
  const mark = '\n… (cut here)';
  if (text.length <= length) return text;
  return text.slice(0, length - mark.length).replace(/\p{Cs}$/u, '') + mark;
}

/** A run of backticks that nothing in `text` can close. */
export function fenceAround(text: string, shortest = 3): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

export function fenced(text: string, language = ''): string {
  const fence = fenceAround(text);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

export function bulleted(entries: string[]): string {
  return entries.map((entry) => `- ${entry.replaceAll('\n', '\n  ')}`).join('\n');
}

export function listed(lead: string, entries: string[]): string {
  return `${lead}\n\n${bulleted(entries)}`.trim();
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}
