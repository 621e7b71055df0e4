import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { sql } from 'drizzle-orm';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { migrate } from 'drizzle-orm/better-sqlite3/migrator';
import { SetupError } from '../../core/errors.ts';
import { requireKnownSchema } from '../migrations.ts';

export type Db = BetterSQLite3Database & { $client: Database.Database };

const migrations = {
  migrationsFolder: fileURLToPath(new URL('../../../migrations/sqlite', import.meta.url)),
};

/** Opens the file, creating it if need be, and brings its tables up to date. */
export function connect(file: string): Db {
  let client: Database.Database | undefined;
  try {
    const db = drizzle((client = new Database(file)), { casing: 'snake_case' });
    refuseNewer(db);
    db.$client.pragma('journal_mode = WAL');
    db.$client.pragma('synchronous = FULL');
    // Busy pages are then copied from the log to the file a quarter as often. The log is as durable.
    db.$client.pragma('wal_autocheckpoint = 4000');
    // A statement journals the pages that it touches; no such journal needs to survive a crash.
    db.$client.pragma('temp_store = MEMORY');
    // Freed pages are zeroed, or the earlier revisions of an erased item would stay in the file.
    db.$client.pragma('secure_delete = ON');
    migrate(db, migrations);
    return db;
  } catch (cause) {
    client?.close();
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new SetupError(`Cannot open the database ${file} (HANDRAISE_DB): ${reason}`, { cause });
  }
}

function refuseNewer(db: Db): void {
  if (!db.get(sql`select 1 from sqlite_master where name = '__drizzle_migrations'`)) return;
  const [newest] = db.values<[number]>(sql`select max(created_at) from __drizzle_migrations`);
  requireKnownSchema(newest?.[0] ?? 0, migrations);
}
