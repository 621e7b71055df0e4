import { sql } from 'drizzle-orm';
import { type Clock, MINUTE } from '../../core/time.ts';
import type { Db } from './connection.ts';

/** A reading that took longer than this says too little about when it was made. */
const SLOWEST_READING = 250;

/** The database's time, carried forward between readings, so that replicas agree on leases and deadlines. */
export async function databaseClock(db: Db): Promise<{ now: Clock; stop(): void }> {
  async function measure(): Promise<{ offset: number; took: number }> {
    const before = performance.now();
    const { rows } = await db.execute(
      sql`select extract(epoch from clock_timestamp()) * 1000 as now`,
    );
    const took = performance.now() - before;
    return { offset: Number(rows[0]?.['now']) - (before + took / 2), took };
  }

  // The first reading includes opening a connection.
  await measure();
  let { offset } = await measure();
  const correct = async (): Promise<void> => {
    const reading = await measure().catch(() => undefined);
    if (reading && reading.took < SLOWEST_READING) offset = reading.offset;
  };
  const timer = setInterval(() => void correct(), MINUTE).unref();
  return { now: () => Math.round(performance.now() + offset), stop: () => clearInterval(timer) };
}
