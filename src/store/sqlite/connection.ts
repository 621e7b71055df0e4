import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { sql } from 'drizzle-orm';
import { type BetterSQLite3Database, drizzle } from 'drizzle-orm/better-sqlite3';
import { migrate } from 'drizzle-orm/better-sqlite3/migrator';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { SetupError } from '../../core/errors.ts';

export type Db = BetterSQLite3Database & { $client: Database.Database };

const migrations = {
  migrationsFolder: fileURLToPath(new URL('../../../migrations/sqlite', import.meta.url)),
};

/** Opens the file, creating it if need be, and brings its tables up to date. */
export function connect(file: string): Db {
  try {
    const db = drizzle(new Database(file), { casing: 'snake_case' });
    refuseNewer(db);
    db.$client.pragma('journal_mode = WAL');
    db.$client.pragma('synchronous = FULL');
    // A statement journals the pages that it touches; no such journal needs to survive a crash.
    db.$client.pragma('temp_store = MEMORY');
    migrate(db, migrations);
    return db;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new SetupError(`Cannot open the database ${file} (HANDRAISE_DB): ${reason}`, { cause });
  }
}

function refuseNewer(db: Db): void {
  if (!db.get(sql`select 1 from sqlite_master where name = '__drizzle_migrations'`)) return;
  const known = readMigrationFiles(migrations).at(-1)?.folderMillis;
  if (!db.get(sql`select 1 from __drizzle_migrations where created_at > ${known}`)) return;
  db.$client.close();
  throw new Error('a newer release of Handraise wrote it. Upgrade Handraise, or restore a backup.');
}
