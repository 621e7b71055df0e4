import Database from 'better-sqlite3';
import { unavailable } from '../rows.ts';
import type { Turn } from './turn.ts';

interface Pending {
  /** Runs the write, and returns what settles its promise once the transaction is on disk. */
  run(): () => void;
  reject(error: unknown): void;
}

/**
 * The writes of one event-loop turn share a transaction, and so one fsync. If it fails, each is
 * tried again alone. Savepoints would spare that, but each makes the search index write a segment.
 */
export class Writer {
  readonly #runAll: Database.Transaction<(batch: Pending[]) => (() => void)[]>;
  readonly #turn: Turn;
  #pending: Pending[] = [];

  /** The last transaction did not go through whole. */
  failing = false;

  constructor(client: Database.Database, turn: Turn) {
    this.#runAll = client.transaction((batch) => batch.map((pending) => pending.run()));
    this.#turn = turn;
  }

  /** `work` must be synchronous, and touch only the database: it may be undone and run again. */
  write<Result>(work: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const run = (): (() => void) => {
        const result = work();
        return () => resolve(result);
      };
      if (this.#pending.push({ run, reject }) === 1) setImmediate(() => this.flush());
    });
  }

  flush(): void {
    const batch = this.#pending.splice(0);
    if (batch.length === 0) return;
    this.failing = false;
    this.#turn.end();
    this.#commit(batch);
  }

  #commit(batch: Pending[]): void {
    try {
      for (const settle of this.#runAll.immediate(batch)) settle();
    } catch (error) {
      // Each try would wait out the same lock, with the event loop held.
      const locked = error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY');
      for (const pending of batch) {
        if (batch.length === 1 || locked) pending.reject(this.#explain(error));
        else this.#commit([pending]);
      }
    }
  }

  #explain(error: unknown): unknown {
    if (!(error instanceof Database.SqliteError)) return error;
    this.failing = true;
    return unavailable(error);
  }
}
