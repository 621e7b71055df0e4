import { statSync } from 'node:fs';
import { loadEnvironment, readDatabase } from '../config/environment.ts';
import { SetupError } from '../core/errors.ts';
import { backUp } from '../store/sqlite/backup.ts';

export async function backup(file: string): Promise<void> {
  const database = readDatabase(loadEnvironment());
  if (database.includes('://')) {
    throw new SetupError(
      'This copies a SQLite file, and HANDRAISE_DB is a URL. For PostgreSQL, run: pg_dump --format=custom --file=FILE "$HANDRAISE_DB"',
    );
  }
  await backUp(database, file);
  const megabytes = statSync(file).size / 1e6;
  console.log(`Backed up ${database} to ${file} (${megabytes.toFixed(1)} MB).`);
}
