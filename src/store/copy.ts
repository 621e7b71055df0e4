import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { asc, type Column, getTableColumns, type SQL, sql } from 'drizzle-orm';
import type { PgTable } from 'drizzle-orm/pg-core';
import { getTableConfig, type SQLiteTable } from 'drizzle-orm/sqlite-core';
import { stringify } from 'safe-stable-stringify';
import { SetupError } from '../core/errors.ts';
import type { Item } from '../core/feedback/item.ts';
import { indexWords } from './postgres/changes.ts';
import { exclusively } from './postgres/committer.ts';
import * as postgres from './postgres/connection.ts';
import { driverError } from './postgres/failures.ts';
import * as postgresSchema from './postgres/schema.ts';
import * as sqlite from './sqlite/connection.ts';
import * as sqliteSchema from './sqlite/schema.ts';
import { takeSeat } from './sqlite/seat.ts';

type Row = Record<string, unknown>;
type ReadPage = (where: SQL | undefined, order: SQL[]) => PromiseLike<Row[]>;

type Progress = (table: string, step: 'copying' | 'verified', rows: number, total: number) => void;

// The search index is not copied but built again.
const { searchBacklog: _, ...FROM } = sqliteSchema;
const TO: Record<TableName, PgTable> = postgresSchema;
const TABLES = Object.keys(FROM) as TableName[];
type TableName = keyof typeof FROM;

const PAGE = 200;

/** Copies a stopped installation into an empty PostgreSQL database: all of it, verified, or none. */
export async function copyToPostgres(file: string, url: string, progress: Progress): Promise<void> {
  if (!existsSync(file)) throw new SetupError(`There is no database at ${file}.`);
  const source = sqlite.connect(file);
  const seat = takeSeat(source);
  const pool = await postgres.connect(url);
  try {
    // One snapshot throughout, whatever `keys` or `import` do meanwhile.
    source.$client.exec('begin');
    await exclusively(pool, async (target) => {
      await target.execute(sql`set local idle_in_transaction_session_timeout = 0`);
      await requireEmpty(target);
      for (const name of TABLES) await copyTable(name, source, target, progress);
      await continueSequences(source, target);
    });
  } catch (error) {
    throw error instanceof SetupError
      ? error
      : new SetupError(`Nothing was copied: ${driverError(error).message}`);
  } finally {
    await Promise.all([pool.end(), seat.leave()]);
    source.$client.close();
  }
}

async function requireEmpty(target: postgres.Db): Promise<void> {
  for (const name of TABLES) {
    if ((await target.$count(TO[name])) === 0) continue;
    throw new SetupError(
      `The PostgreSQL database already holds ${name}. Copy into a new, empty one.`,
    );
  }
}

async function copyTable(
  name: TableName,
  source: sqlite.Db,
  target: postgres.Db,
  progress: Progress,
): Promise<void> {
  const [original, copy]: [SQLiteTable, PgTable] = [FROM[name], TO[name]];
  const key = keyOf(original);
  const total = await source.$count(original);
  const [written, readBack] = [createHash('sha256'), createHash('sha256')];

  let done = 0;
  const readOriginal: ReadPage = (where, order) =>
    source
      .select()
      .from(original)
      .where(where)
      .orderBy(...order)
      .limit(PAGE);
  for await (const rows of pagesOf(getTableColumns(original), key, readOriginal)) {
    await target.insert(copy).values(rows);
    if (name === 'feedback')
      await indexWords(
        target,
        rows.map((row) => row['item'] as Item),
      );
    written.update(stringify(rows));
    progress(name, 'copying', (done += rows.length), total);
  }

  const readCopy: ReadPage = (where, order) =>
    target
      .select()
      .from(copy)
      .where(where)
      .orderBy(...order)
      .limit(PAGE);
  for await (const rows of pagesOf(getTableColumns(copy), key, readCopy))
    readBack.update(stringify(rows));
  if (done !== total || written.digest('hex') !== readBack.digest('hex')) {
    throw new SetupError(
      `Nothing was copied: the table ${name} did not read back as it was written.`,
    );
  }
  progress(name, 'verified', done, total);
}

/** The names of the columns in a table's primary key. */
function keyOf(table: SQLiteTable): string[] {
  const { columns, primaryKeys } = getTableConfig(table);
  return (primaryKeys[0]?.columns ?? columns.filter((column) => column.primary)).map(
    (column) => column.name,
  );
}

async function* pagesOf(
  columns: Record<string, Column>,
  key: string[],
  read: ReadPage,
): AsyncGenerator<Row[]> {
  const keyColumns = key.flatMap((name) => columns[name] ?? []);
  for (let last: Row | undefined; ;) {
    const where = last && sql`${keyColumns} > ${key.map((name) => last?.[name])}`;
    const rows = await read(where, keyColumns.map(asc));
    if (rows.length === 0) return;
    yield rows;
    last = rows.at(-1);
  }
}

/** No id is ever given out again, even one whose row is gone. */
async function continueSequences(source: sqlite.Db, target: postgres.Db): Promise<void> {
  const sequences: Record<string, string> = {
    feedback: 'feedback_numbers',
    events: 'events_id_seq',
    jobs: 'jobs_id_seq',
  };
  for (const { name, seq } of source.all<{ name: string; seq: number }>(
    sql`select name, seq from sqlite_sequence`,
  )) {
    await target.execute(sql`select setval(${sequences[name]}, ${seq})`);
  }
}
