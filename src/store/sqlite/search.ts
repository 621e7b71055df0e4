import { type SQL, sql } from 'drizzle-orm';
import type { Item } from '../../core/feedback/item.ts';
import type { FeedbackQuery } from '../../core/feedback/queries.ts';
import { searchableText, searchPhrases } from '../../core/feedback/search.ts';
import type { Db } from './connection.ts';
import type { Writer } from './writer.ts';

// Together, a thousand items a second in the background: as many as one key may create by default.
const CHUNK = 250;
const PAUSE = 250;
/** Of items' JSON in one chunk, so that a run of large ones holds no request up. */
const CHUNK_LENGTH = 1_000_000;
const MERGE_STEP = 200;

const FACETS = [
  'status',
  'type',
  'priority',
  'delivery',
  'workflowId',
  'taskId',
  'chainId',
] as const;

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
    const chunk = client.prepare<[], { number: number; item: string }>(
      `select number, item from search_backlog cross join feedback using (number)
       order by search_backlog.number limit ${CHUNK}`,
    );
    const index = client.prepare(
      'insert or replace into feedback_search (rowid, words) values (?, ?)',
    );
    const done = client.prepare('delete from search_backlog where number <= ?');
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
      const rows = [];
      let length = 0;
      for (const row of chunk.iterate()) {
        rows.push(row);
        if ((length += row.item.length) > CHUNK_LENGTH) break;
      }
      for (const { number, item } of rows) index.run(number, wordsOf(JSON.parse(item)));
      done.run(rows.at(-1)?.number ?? Infinity);
    };
  }

  /** Inside a write: the item has a new revision. */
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

/** The index's rows that have the query's words, and the tags of its filters. */
export function matchesOf(query: FeedbackQuery): SQL {
  const phrases = searchPhrases(query.q ?? '').map((phrase) => `"${phrase}"`);
  const filters = FACETS.flatMap((facet) => {
    const tags = [query[facet] ?? []].flat().map((value) => tagOf(facet, value));
    return tags.length > 0 ? `(${tags.join(' OR ')})` : [];
  });
  // No row has the empty phrase.
  return sql`feedback_search(${phrases.length > 0 ? [...phrases, ...filters].join(' AND ') : '""'})`;
}

function wordsOf(item: Item): string {
  const tags = FACETS.map((facet) => {
    const value = facet === 'delivery' ? item.delivery.state : item[facet];
    return value === undefined ? '' : tagOf(facet, value);
  });
  return `${searchableText(item)} ${tags.join(' ')}`;
}

/**
 * What an item can be filtered by is indexed as words too, or a common word with a rare filter would
 * read the whole history. The private-use character keeps any search from spelling one.
 */
function tagOf(facet: (typeof FACETS)[number], value: string): string {
  return `\uE000${facet}${Buffer.from(value).toString('hex')}`;
}
