import { fileURLToPath } from 'node:url';
import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import { migrate } from 'drizzle-orm/node-postgres/migrator';
import pg from 'pg';
import { SetupError } from '../../core/errors.ts';
import { SECOND } from '../../core/time.ts';
import { requireKnownSchema } from '../migrations.ts';
import { driverError } from './failures.ts';

/** Queries on the pool, or on one connection inside a transaction. */
export type Db = NodePgDatabase;

const migrations = {
  migrationsFolder: fileURLToPath(new URL('../../../migrations/postgres', import.meta.url)),
  migrationsSchema: 'public',
};

/** Advisory locks. The numbers mean nothing, but must never change: releases overlap in an upgrade. */
export const LOCKS = { migrate: 4_100_001, commit: 4_100_002 };

export function dbOn(client: pg.Pool | pg.PoolClient | pg.Client): Db {
  return drizzle(client, { casing: 'snake_case' });
}

export function clientConfig(connectionString: string): pg.ClientConfig {
  return {
    connectionString,
    application_name: 'handraise',
    connectionTimeoutMillis: 5 * SECOND,
    keepAlive: true,
  };
}

/** Brings the tables up to date, and returns a pool of connections. */
export async function connect(url: string): Promise<pg.Pool> {
  await upgrade(url);
  const pool = new pg.Pool({
    ...clientConfig(url),
    query_timeout: 15 * SECOND,
    // A replica that freezes in the middle of a commit must not keep the others from committing.
    idle_in_transaction_session_timeout: 5 * SECOND,
  });
  // A connection that breaks is dropped by the pool, and whatever was using it fails by itself.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return pool;
}

async function upgrade(url: string): Promise<void> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client(clientConfig(url)).on('error', () => {});
    await client.connect();
    // Held until this connection ends, so that replicas which start together migrate once.
    await client.query('select pg_advisory_lock($1)', [LOCKS.migrate]);
    const { rows } = await client.query(
      "select 1 where to_regclass('public.__drizzle_migrations') is not null",
    );
    if (rows.length > 0) {
      const newest = await client.query('select max(created_at) from public.__drizzle_migrations');
      requireKnownSchema(Number(newest.rows[0].max), migrations);
    }
    await migrate(dbOn(client), migrations);
  } catch (error) {
    // The URL holds a password, so it is not repeated.
    throw new SetupError(
      `Cannot open the PostgreSQL database (HANDRAISE_DB): ${driverError(error).message}`,
    );
  } finally {
    await client?.end();
  }
}
