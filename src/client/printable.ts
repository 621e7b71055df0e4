/** What a terminal would obey instead of showing: control codes, and marks that reorder text. */
const OBEYED = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that is safe for a terminal. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(OBEYED, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The same on one line, so that it cannot pass for the next row of a list. */
export function printableLine(text: string): string {
  return printable(text.replace(/\s+/g, ' ').trim());
}
