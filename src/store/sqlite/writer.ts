import Database from 'better-sqlite3';
import { unavailable } from '../rows.ts';

interface Pending {
  /** Runs the write, and returns what settles its promise once the transaction is on disk. */
  run(): () => void;
  reject(error: unknown): void;
}

/**
 * The writes of one event-loop turn share a transaction, and so one fsync. Each has a savepoint, so
 * one that throws is undone alone.
 */
export class Writer {
  readonly #client: Database.Database;
  /** A transaction, or a savepoint when called inside one. */
  readonly #atomically: Database.Transaction<(work: () => () => void) => () => void>;
  readonly #afterFlush: () => void;
  #pending: Pending[] = [];

  /** The last transaction did not go through whole. */
  failing = false;

  constructor(client: Database.Database, afterFlush: () => void) {
    this.#client = client;
    this.#atomically = client.transaction((work) => work());
    this.#afterFlush = afterFlush;
  }

  /** `work` must be synchronous: the driver commits as soon as it returns. */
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
    try {
      const settleAll = this.#atomically.immediate(() => {
        const settlers = batch.map((pending) => this.#attempt(pending));
        return () => settlers.forEach((settle) => settle());
      });
      settleAll();
    } catch (error) {
      const reason = this.#explain(error);
      for (const pending of batch) pending.reject(reason);
    }
    this.#afterFlush();
  }

  #attempt(pending: Pending): () => void {
    try {
      return this.#atomically(() => pending.run());
    } catch (error) {
      // A full disk can roll back the whole transaction, and the earlier writes with it.
      if (!this.#client.inTransaction) throw error;
      const reason = this.#explain(error);
      return () => pending.reject(reason);
    }
  }

  #explain(error: unknown): unknown {
    if (!(error instanceof Database.SqliteError)) return error;
    this.failing = true;
    return unavailable(error);
  }
}
