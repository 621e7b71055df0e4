import { SetupError } from '../core/errors.ts';
import type { Store } from './port.ts';
import { connect } from './sqlite/connection.ts';
import { sqliteStore } from './sqlite/store.ts';

/** Opens the database that `HANDRAISE_DB` names. */
export async function openStore(location: string): Promise<Store> {
  if (location.includes('://')) {
    throw new SetupError('HANDRAISE_DB is a URL. Give the path of a SQLite file instead.');
  }
  return sqliteStore(connect(location));
}
