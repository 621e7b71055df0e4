import * as clack from '@clack/prompts';
import { printable, printableLine } from '../printable.ts';

// Prompts go to standard error, which leaves standard output to the program. Each resolves with
// `undefined` when the person backs out, and takes any text as text.

export interface Choice<Value> {
  value: Value;
  label: string;
  hint?: string;
}

const output = process.stderr;

export function hasTerminal(): boolean {
  return process.stdin.isTTY && output.isTTY;
}

export function say(text: string): void {
  clack.log.message(printable(text), { output });
}

export async function choose<Value>(
  message: string,
  choices: Choice<Value>[],
  signal?: AbortSignal,
): Promise<Value | undefined> {
  const picked = await clack.select({ ...listing(message, choices), signal });
  return clack.isCancel(picked) ? undefined : choices[picked]?.value;
}

export async function chooseSeveral<Value>(
  message: string,
  choices: Choice<Value>[],
): Promise<Value[] | undefined> {
  const picked = await clack.multiselect(listing(message, choices));
  if (clack.isCancel(picked)) return undefined;
  return choices.filter((_, index) => picked.includes(index)).map(({ value }) => value);
}

/** A line of text that is not blank. */
export async function write(message: string, signal?: AbortSignal): Promise<string | undefined> {
  const written = await clack.text({
    message: printable(message),
    validate: (text) => (text?.trim() ? undefined : 'Write something, or press Esc.'),
    output,
    signal,
  });
  return clack.isCancel(written) ? undefined : written.trim();
}

function listing(message: string, choices: Choice<unknown>[]): clack.SelectOptions<number> {
  const options = choices.map(({ label, hint }, index) => ({
    value: index,
    label: printableLine(label),
    hint: hint && printableLine(hint),
  }));
  return { message: printable(message), options, output };
}
