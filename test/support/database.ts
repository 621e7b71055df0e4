import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import pg from 'pg';
import { inject, onTestFinished } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import { connect, type Db } from '../../src/store/sqlite/connection.ts';
import { sqliteStore } from '../../src/store/sqlite/store.ts';

export async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

/** The URL of an empty database on the run's PostgreSQL server, which goes when the test ends. */
export async function newPostgres({ migrated = false } = {}) {
  const server = inject('postgresUrl');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(
    `${server}/template1`,
    `create database ${name} template ${migrated ? 'postgres' : 'template0'}`,
  );
  onTestFinished(async () => {
    await query(`${server}/template1`, `drop database ${name} with (force)`);
  });
  return `${server}/${name}`;
}

const REFUSE_WRITES = `
  create function refuse() returns trigger language plpgsql as
    $$ begin raise exception 'no space left' using errcode = 'disk_full'; end $$;
  create trigger refuse before insert or update or delete on jobs execute function refuse();
  create trigger refuse before insert or update or delete on feedback execute function refuse();`;

/** A story's store: PostgreSQL in the run that has a server, and SQLite in the other. */
export async function storyDatabase(folder: string) {
  if (!inject('postgresUrl')) {
    const db = connect(join(folder, 'story.db'));
    const refuseWrites = async (refuse: boolean) => db.$client.pragma(`query_only = ${refuse}`);
    return { store: sqliteStore(db), db, refuseWrites };
  }
  const url = await newPostgres({ migrated: true });
  const refuseWrites = (refuse: boolean) =>
    query(url, refuse ? REFUSE_WRITES : 'drop function refuse cascade');
  // Only tests of SQLite itself reach for `db`.
  return { store: await openStore(url), db: undefined as unknown as Db, refuseWrites };
}
