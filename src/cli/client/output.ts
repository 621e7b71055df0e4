import { printable } from '../../client/printable.ts';

export interface Format {
  json?: boolean;
}

/** The exit codes for a wait that did not end in a yes. */
export const EXIT = { refused: 3, unanswered: 4 };

/** Prints a command's result: `data` with `--json`, and else `words`, if there are any. */
export function print({ json }: Format, data: object, words?: string): void {
  const text = json ? JSON.stringify(data, null, 2) : words;
  if (text !== undefined) console.log(printable(text));
}

/** What a script's log should hold too, though it is not the result. */
export function notice(text: string): void {
  console.error(printable(text));
}

let lastProgress = '';

/** For a person who is watching, and only then. */
export function progress(text: string): void {
  if (process.stderr.isTTY && text !== lastProgress) notice(text);
  lastProgress = text;
}
