import type Database from 'better-sqlite3';

/**
 * The reads of one event-loop turn, up to its writes. They share a transaction, since taking the
 * file's lock costs more than a look-up, and mostly they ask for the same key and workflow.
 */
export class Turn {
  readonly #known = new Map<string, unknown>();
  readonly #begin: Database.Statement;
  readonly #commit: Database.Statement;

  constructor(private readonly client: Database.Database) {
    this.#begin = client.prepare('begin');
    this.#commit = client.prepare('commit');
  }

  remember<Value>(name: string, read: () => Value): Value {
    if (!this.client.inTransaction) {
      this.#begin.run();
      setImmediate(() => this.end());
    }
    if (!this.#known.has(name)) this.#known.set(name, read());
    return this.#known.get(name) as Value;
  }

  end(): void {
    this.#known.clear();
    if (this.client.inTransaction) this.#commit.run();
  }
}
