import { eq, type SQL, sql } from 'drizzle-orm';
import { searchableText, searchPhrases } from '../../core/feedback/search.ts';
import type { Db } from './connection.ts';
import { feedback, searchBacklog } from './schema.ts';
import type { Writer } from './writer.ts';

// Together, a thousand items a second in the background: as many as one key may create by default.
const CHUNK = 250;
const PAUSE = 250;
const MERGE_STEP = 200;

/**
 * Indexing an item's words costs a fifth of its create, so a commit only notes that it is due. It is
 * done shortly after and, whatever is left, before any search: a search never misses an item.
 */
export class SearchIndex {
  readonly #writer: Writer;
  readonly #note: (number: number) => void;
  readonly #hasBacklog: () => boolean;
  readonly #indexChunk: () => void;
  readonly #merge: (pages: number) => boolean;
  #timer: NodeJS.Timeout | undefined;

  constructor(db: Db, writer: Writer) {
    const client = db.$client;
    const note = client.prepare('insert or ignore into search_backlog (number) values (?)');
    const any = client.prepare('select 1 from search_backlog limit 1');
    const done = client.prepare('delete from search_backlog where number = ?');
    const index = client.prepare(
      'insert or replace into feedback_search (rowid, words) values (?, ?)',
    );
    const forget = client.prepare('delete from feedback_search where rowid = ?');
    const chunk = db
      .select({ number: searchBacklog.number, item: feedback.item })
      .from(searchBacklog)
      .leftJoin(feedback, eq(feedback.number, searchBacklog.number))
      .limit(CHUNK)
      .prepare();

    const merge = client.prepare(
      "insert into feedback_search (feedback_search, rank) values ('merge', ?)",
    );
    const changes = client.prepare('select total_changes()').pluck();

    this.#merge = (pages) => {
      const before = Number(changes.get());
      merge.run(BigInt(pages));
      // The command itself counts as one change.
      return Number(changes.get()) - before > 1;
    };
    this.#writer = writer;
    this.#note = (number) => note.run(number);
    this.#hasBacklog = () => client.open && any.get() !== undefined;
    this.#indexChunk = () => {
      for (const { number, item } of chunk.all()) {
        if (item) index.run(number, searchableText(item));
        else forget.run(number);
        done.run(number);
      }
    };
  }

  /** Inside a write: the item's words have changed, or it is gone. */
  markStale(number: number): void {
    this.#note(number);
    this.#schedule();
  }

  async catchUp(): Promise<void> {
    while (this.#hasBacklog()) await this.#writer.write(this.#indexChunk);
  }

  /** Words that were replaced stay in the index until it is rewritten. This does so, in steps. */
  async purge(): Promise<void> {
    await this.catchUp();
    // A negative step begins a merge of everything, and positive ones carry it on.
    for (let pages = -MERGE_STEP; await this.#writer.write(() => this.#merge(pages));)
      pages = MERGE_STEP;
  }

  #schedule(): void {
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      if (!this.#hasBacklog()) return;
      // If it fails the backlog stays, and the next search reports why.
      this.#writer.write(this.#indexChunk).then(
        () => this.#schedule(),
        () => {},
      );
    }, PAUSE).unref();
  }
}

export function containing(words: string): SQL {
  const phrases = searchPhrases(words).map((phrase) => `"${phrase}"`);
  if (phrases.length === 0) return sql`0`;
  return sql`${feedback.number} in (select rowid from feedback_search(${phrases.join(' ')}))`;
}
