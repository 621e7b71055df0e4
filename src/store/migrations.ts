import { type MigrationConfig, readMigrationFiles } from 'drizzle-orm/migrator';

/** `applied` is the time stamp of the newest migration that a database has had. */
export function requireKnownSchema(applied: number, migrations: MigrationConfig): void {
  if (applied <= (readMigrationFiles(migrations).at(-1)?.folderMillis ?? 0)) return;
  throw new Error('a newer release of Handraise wrote it. Upgrade Handraise, or restore a backup.');
}
