import { createReadStream } from 'node:fs';
import { SetupError, invalid } from '../../core/errors.ts';

/** No request can carry more. */
const MAX_BYTES = 2 * 1024 * 1024;

/** A file's text, without any byte-order mark. `-` is standard input. */
export async function readText(file: string): Promise<string> {
  const name = file === '-' ? 'Standard input' : file;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new Error('It is over the limit of 2 MiB.');
      chunks.push(chunk);
    }
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    const reason = error instanceof TypeError ? 'Save it as UTF-8 text.' : (error as Error).message;
    throw new SetupError(`${name} cannot be read. ${reason}`);
  }
}

/** Text from the argument or from `--file`. Either may be `-`. */
export async function givenText(argument?: string, file?: string): Promise<string | undefined> {
  if (argument !== undefined && file !== undefined) {
    throw misuse('Give the text as an argument or with --file, not both.');
  }
  const source = argument === '-' ? argument : file;
  return source === undefined ? argument : (await readText(source)).trimEnd();
}

/** The same, or else whatever is piped in. */
export async function requiredText(argument?: string, file?: string): Promise<string> {
  const text =
    (await givenText(argument, file)) ?? (!process.stdin.isTTY && (await givenText('-')));
  if (!text)
    throw misuse('There is no text. Give it as an argument, with --file, or on standard input.');
  return text;
}

/** A mistake in the command line. */
export function misuse(message: string): Error {
  return invalid({ path: '', message });
}
