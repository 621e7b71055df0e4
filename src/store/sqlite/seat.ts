import Database from 'better-sqlite3';
import { SetupError } from '../../core/errors.ts';
import type { Seat } from '../port.ts';
import type { Db } from './connection.ts';

/**
 * A SQLite file has one server, which therefore always leads. It holds the lock of a file beside the
 * database, so that other commands can still write, and the system frees it however the server ends.
 */
export function takeSeat(db: Db): Seat {
  const file = db.$client.prepare('select file from pragma_database_list').pluck().get() as string;
  const lock = new Database(file && `${file}-lock`, { timeout: 1000 });
  try {
    lock.exec('pragma journal_mode = memory; begin exclusive');
  } catch (cause) {
    lock.close();
    const advice = 'Stop it first. To run several, use PostgreSQL.';
    throw new SetupError(`Another Handraise server is using ${file}. ${advice}`, { cause });
  }
  return { lead: async () => true, leave: async () => void lock.close() };
}
