import { getTableColumns, sql } from 'drizzle-orm';
import type { Change, Guard } from '../../core/change.ts';
import type { Item } from '../../core/feedback/item.ts';
import { asOffered } from '../conditions.ts';
import { CHANGING_COLUMNS, feedbackRow, type FeedbackRow } from '../rows.ts';
import type { Db } from './connection.ts';
import type { Lookups } from './lookups.ts';
import { events, feedback, jobs, records, requests } from './schema.ts';
import type { SearchIndex } from './search.ts';
import { placeholders, prepareWrite } from './sql.ts';

/** Returns what applies a change inside the writer's transaction: false if the change is stale. */
export function prepareChanges(
  db: Db,
  lookups: Lookups,
  search: SearchIndex,
): (change: Change) => boolean {
  const columns = Object.keys(getTableColumns(feedback)) as (keyof FeedbackRow)[];
  const saveItem = prepareWrite(
    db,
    db
      .insert(feedback)
      .values(placeholders(...columns))
      .onConflictDoUpdate({
        target: feedback.number,
        set: asOffered(...CHANGING_COLUMNS),
      }),
  );
  const saveRecord = prepareWrite(
    db,
    db
      .insert(records)
      .values(placeholders('kind', 'workflowId', 'name', 'revision', 'record'))
      .onConflictDoUpdate({
        target: [records.kind, records.workflowId, records.name],
        set: asOffered('revision', 'record'),
        setWhere: sql`excluded.revision > 0`,
      }),
  );
  const insertEvent = prepareWrite(
    db,
    db
      .insert(events)
      .values(placeholders('type', 'at', 'actor', 'workflowId', 'feedbackId', 'detail')),
  );
  const queueJob = prepareWrite(
    db,
    db
      .insert(jobs)
      .values(placeholders('key', 'lane', 'rank', 'owner', 'work'))
      .onConflictDoUpdate({
        target: jobs.key,
        set: { ...asOffered('lane', 'rank', 'work'), generation: sql`${jobs.generation} + 1` },
      }),
  );
  const insertRequest = prepareWrite(
    db,
    db.insert(requests).values(placeholders('owner', 'key', 'fingerprint', 'subject')),
  );

  function holds(guard: Guard): boolean {
    switch (guard.kind) {
      case 'no-open-twin':
        return !lookups.openTwin(guard.createdBy, guard.fingerprint);
      case 'room':
        return lookups.countOpen(guard.createdBy, guard.priority) < guard.maxOpen;
      case 'workflow':
        return lookups.recordRevision({ ...guard, name: '' }) === guard.revision;
      case 'gate':
        return lookups.gate(guard.workflowId).blockedBy.join() === guard.blockedBy.join();
    }
  }

  function save(item: Item): void {
    const row = feedbackRow(item);
    saveItem(row);
    search.markStale(row.number);
  }

  return ({ guards = [], items = [], records = [], events = [], jobs = [], request }) => {
    const fresh =
      guards.every(holds) &&
      items.every((item) => lookups.revisionOf(item.id) === item.tracking.revision - 1) &&
      records.every(
        (record) => record.revision === 0 || lookups.recordRevision(record) === record.revision - 1,
      ) &&
      !(request && lookups.request(request.owner, request.key));
    if (!fresh) return false;

    items.forEach(save);
    for (const record of records) saveRecord({ ...record, record });
    for (const event of events) insertEvent(event);
    for (const job of jobs) queueJob(job);
    if (request) insertRequest(request);
    return true;
  };
}
