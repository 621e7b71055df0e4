import { sql } from 'drizzle-orm';
import type pg from 'pg';
import type { Change } from '../../core/change.ts';
import { apply } from './changes.ts';
import { type Db, dbOn, LOCKS } from './connection.ts';
import { announce } from './follower.ts';

/** Other replicas wait for the lock meanwhile. */
const MOST_IN_A_TRANSACTION = 32;

interface Pending {
  change: Change;
  resolve(applied: boolean): void;
  reject(error: unknown): void;
}

/**
 * Runs `work` in a transaction that has the database's one commit lock. Guards then hold until the
 * commit, and event ids are taken in the order of commits, so that a reader never skips one.
 */
export async function exclusively<Result>(
  pool: pg.Pool,
  work: (db: Db) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  try {
    const db = dbOn(client);
    await db.execute(
      sql.raw(
        `begin isolation level read committed; select pg_advisory_xact_lock(${LOCKS.commit})`,
      ),
    );
    const result = await work(db);
    await db.execute(sql`commit`);
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back, whatever state it is in.
    client.release(true);
    throw error;
  }
}

/** Changes that arrive while a transaction is under way share the next one. */
export class Committer {
  readonly #waiting: Pending[] = [];
  #draining: Promise<void> | undefined;

  constructor(private readonly pool: pg.Pool) {}

  commit(change: Change): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ change, resolve, reject });
      this.#draining ??= this.#drain();
    });
  }

  async idle(): Promise<void> {
    await this.#draining;
  }

  async #drain(): Promise<void> {
    do await this.#commitAll(this.#waiting.splice(0, MOST_IN_A_TRANSACTION));
    while (this.#waiting.length > 0);
    this.#draining = undefined;
  }

  async #commitAll(batch: Pending[]): Promise<void> {
    let failedOn: Pending | undefined;
    try {
      const applied = await exclusively(this.pool, async (db) => {
        const applied = new Set<Pending>();
        for (failedOn of batch) if (await apply(db, failedOn.change)) applied.add(failedOn);
        failedOn = undefined;
        await announce(
          db,
          [...applied].map(({ change }) => change),
        );
        return applied;
      });
      for (const pending of batch) pending.resolve(applied.has(pending));
    } catch (error) {
      // One change that cannot be written takes no other with it. With no connection, none can be.
      if (failedOn) this.#waiting.unshift(...batch.filter((pending) => pending !== failedOn));
      for (const pending of failedOn ? [failedOn] : [...batch, ...this.#waiting.splice(0)])
        pending.reject(error);
    }
  }
}
