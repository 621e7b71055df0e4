import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { invalid, type Refusal } from '../../core/errors.ts';

/** The author of what a file gives no author for. */
export const IMPORTER = 'import';

/** Above the largest item that the limits allow, with all its notes. */
const MAX_MEBIBYTES = 128;

const inOrder = new Intl.Collator('en', { numeric: true }).compare;

export function unreadable(message: string): Refusal {
  return invalid({ path: '', message });
}

export function readText(file: string): string {
  if (statSync(file).size > MAX_MEBIBYTES * 2 ** 20) {
    throw unreadable(`It is over the limit of ${MAX_MEBIBYTES} MiB.`);
  }
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw unreadable('It cannot be read as text. Save it as UTF-8.');
  return new TextDecoder().decode(bytes);
}

export function readJson(file: string): unknown {
  return parseJson(readText(file));
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw unreadable(`It is not valid JSON: ${(error as SyntaxError).message}.`);
  }
}

/** The paths in a folder, in order, without hidden ones. With no `ending`, those of its folders. */
export function pathsIn(folder: string, ending?: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) =>
      ending ? !entry.isDirectory() && entry.name.toLowerCase().endsWith(ending) : !entry.isFile(),
    )
    .map(({ name }) => name)
    .filter((name) => !name.startsWith('.'))
    .toSorted(inOrder)
    .map((name) => join(folder, name));
}
