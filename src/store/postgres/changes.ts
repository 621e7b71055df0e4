import { and, eq, inArray, sql } from 'drizzle-orm';
import type { Change, Guard, RememberedRequest } from '../../core/change.ts';
import { feedbackNumber } from '../../core/feedback/id.ts';
import type { Item } from '../../core/feedback/item.ts';
import type { RecordKey } from '../../core/records.ts';
import { asOffered } from '../conditions.ts';
import { CHANGING_COLUMNS, feedbackRow } from '../rows.ts';
import type { Db } from './connection.ts';
import { feedbackReader } from './feedback.ts';
import { isRecord } from './records.ts';
import { events, feedback, feedbackSearch, jobs, records, requests } from './schema.ts';
import { wordsOf } from './sql.ts';
import { tally } from './stats.ts';

/** Rows to a statement, well inside the limit on its parameters. */
const CHUNK = 500;

function chunked<Row>(rows: Row[] = []): Row[][] {
  return Array.from({ length: Math.ceil(rows.length / CHUNK) }, (_, index) =>
    rows.slice(index * CHUNK, (index + 1) * CHUNK),
  );
}

/** Applies a change while the commit lock is held. False, with nothing written, if it is stale. */
export async function apply(db: Db, change: Change): Promise<boolean> {
  if (!(await isFresh(db, change))) return false;

  for (const items of chunked(change.items)) await saveItems(db, items);
  for (const record of change.records ?? []) {
    await db
      .insert(records)
      .values({ ...record, record })
      .onConflictDoUpdate({
        target: [records.kind, records.workflowId, records.name],
        set: asOffered('revision', 'record'),
        setWhere: sql`excluded.revision > 0`,
      });
  }
  for (const rows of chunked(change.events)) await db.insert(events).values(rows);
  // One statement cannot touch a row twice, so repeats are coalesced here.
  for (const rows of chunked([...new Map(change.jobs?.map((job) => [job.key, job])).values()])) {
    await db
      .insert(jobs)
      .values(rows)
      .onConflictDoUpdate({
        target: jobs.key,
        set: { ...asOffered('lane', 'rank', 'work'), generation: sql`${jobs.generation} + 1` },
      });
  }
  if (change.request) await db.insert(requests).values(change.request);
  await tally(db, change);
  return true;
}

export async function findRequest(
  db: Db,
  owner: string,
  key: string,
): Promise<RememberedRequest | undefined> {
  return (
    await db
      .select()
      .from(requests)
      .where(and(eq(requests.owner, owner), eq(requests.key, key)))
  )[0];
}

export async function indexWords(db: Db, items: Item[]): Promise<void> {
  if (items.length === 0) return;
  const rows = items.map((item) => ({ number: feedbackNumber(item.id), words: wordsOf(item) }));
  await db
    .insert(feedbackSearch)
    .values(rows)
    .onConflictDoUpdate({ target: feedbackSearch.number, set: asOffered('words') });
}

async function saveItems(db: Db, items: Item[]): Promise<void> {
  const rows = items.map(feedbackRow);
  await db
    .insert(feedback)
    .values(rows)
    .onConflictDoUpdate({ target: feedback.number, set: asOffered(...CHANGING_COLUMNS) });
  await indexWords(db, items.filter(wordsChanged));

  // An import brings its own numbers, which the sequence must then stay clear of.
  const highest = Math.max(0, ...rows.filter((row) => row.revision === 1).map((row) => row.number));
  if (highest === 0) return;
  await db.execute(
    sql`select setval('feedback_numbers', ${highest}) from feedback_numbers where last_value < ${highest} or not is_called`,
  );
}

/** Whether this revision may differ from the last in what a search finds. */
function wordsChanged({ tracking, updatedAt, resolvedAt, erasedAt }: Item): boolean {
  return tracking.revision === 1 || updatedAt === resolvedAt || updatedAt === erasedAt;
}

async function isFresh(
  db: Db,
  { guards = [], items, records = [], request }: Change,
): Promise<boolean> {
  for (const guard of guards) if (!(await holds(db, guard))) return false;
  for (const some of chunked(items)) {
    const { number, revision } = feedback;
    const rows = await db
      .select({ number, revision })
      .from(feedback)
      .where(
        inArray(
          number,
          some.map(({ id }) => feedbackNumber(id)),
        ),
      );
    const stored = new Map(rows.map((row) => [row.number, row.revision]));
    if (
      some.some(
        ({ id, tracking }) => (stored.get(feedbackNumber(id)) ?? 0) !== tracking.revision - 1,
      )
    )
      return false;
  }
  for (const record of records) {
    if (record.revision > 0 && (await revisionOf(db, record)) !== record.revision - 1) return false;
  }
  return !request || !(await findRequest(db, request.owner, request.key));
}

async function holds(db: Db, guard: Guard): Promise<boolean> {
  const items = feedbackReader(db);
  switch (guard.kind) {
    case 'no-open-twin':
      return !(await items.openTwin(guard.createdBy, guard.fingerprint));
    case 'room':
      return (await items.countOpen(guard.createdBy, guard.priority)) < guard.maxOpen;
    case 'workflow':
      return (await revisionOf(db, { ...guard, name: '' })) === guard.revision;
    case 'gate':
      return (await items.gate(guard.workflowId)).blockedBy.join() === guard.blockedBy.join();
  }
}

async function revisionOf(db: Db, key: RecordKey): Promise<number> {
  const [row] = await db.select({ revision: records.revision }).from(records).where(isRecord(key));
  return row?.revision ?? 0;
}
