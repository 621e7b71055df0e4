import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

const ORDINARY = /^\w([\w .#@+-]{0,98}\w)?$/;
const RESERVED_BY_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)/i;
/** At four bytes each, these and the hash stay within the 255 bytes of a file name. */
const READABLE_CHARACTERS = 40;

/** A folder of an export. It is made when something is first written to it. */
export class Folder {
  /** What is in it, by its name in lower case. */
  #taken: Map<string, string> | undefined;

  constructor(readonly path: string) {}

  /** For a name of our own, such as `feedback`. */
  at(name: string): Folder {
    return new Folder(join(this.path, name));
  }

  /**
   * The folder of an id. It has the id for its name unless some file system would refuse that, or
   * take it for a name that is already here.
   */
  of(id: string): Folder {
    this.#taken ??= new Map(this.names().map((name) => [name.toLowerCase(), name]));
    const marked = markedName(id);
    const holder = this.#taken.get(id.toLowerCase()) ?? id;
    const isFree = holder === id && !this.#taken.has(marked.toLowerCase());
    const name = isFree && ORDINARY.test(id) && !RESERVED_BY_WINDOWS.test(id) ? id : marked;
    this.#taken.set(name.toLowerCase(), name);
    return this.at(name);
  }

  get exists(): boolean {
    return existsSync(this.path);
  }

  names(): string[] {
    return this.exists ? readdirSync(this.path) : [];
  }

  /** A reader sees the old text or the new, never a part. A file that has the text is left alone. */
  write(name: string, text: string): void {
    const file = join(this.path, name);
    if (existsSync(file) && readFileSync(file, 'utf8') === text) return;
    mkdirSync(this.path, { recursive: true });
    // The database is the record, and the next export mends whatever a power cut spoils.
    writeFileAtomic.sync(file, text, { fsync: false });
  }

  writeJson(name: string, value: object): void {
    this.write(name, `${JSON.stringify(value, null, 2)}\n`);
  }

  remove(name: string): void {
    rmSync(join(this.path, name), { force: true });
  }

  moveTo(target: Folder): void {
    mkdirSync(join(target.path, '..'), { recursive: true });
    renameSync(this.path, target.path);
  }
}

/** No ordinary id has a tilde, so this is never another id's own name. */
function markedName(id: string): string {
  const readable = Array.from(id.replaceAll(/[^\p{L}\p{N}]+/gu, '-')).slice(0, READABLE_CHARACTERS);
  const start = readable.join('').replaceAll(/^-|-$/g, '') || 'id';
  return `${start}~${hash('sha256', id).slice(0, 16)}`;
}

/** The name of a correction's or a version's file, without its ending. */
export function numbered(number: number): string {
  return String(number).padStart(3, '0');
}
