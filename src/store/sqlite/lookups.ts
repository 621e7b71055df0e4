import { and, count, eq, inArray, isNotNull, sql } from 'drizzle-orm';
import type { RememberedRequest } from '../../core/change.ts';
import { feedbackId, feedbackNumber } from '../../core/feedback/id.ts';
import type { Item } from '../../core/feedback/item.ts';
import { OPEN_STATUSES, type Priority } from '../../core/feedback/schema.ts';
import type { RecordKey } from '../../core/records.ts';
import type { Gate } from '../../core/workflow/gate.ts';
import { urgencyOf } from '../rows.ts';
import type { Db } from './connection.ts';
import { feedback, records, requests } from './schema.ts';

/** The reads that rules rely on. They are synchronous, so that a commit can make them again. */
export interface Lookups {
  /** 0 if there is no such item. */
  revisionOf(id: string): number;
  /** 0 if there is no such record. */
  recordRevision(key: RecordKey): number;
  gate(workflowId: string): Gate;
  openTwin(createdBy: string, fingerprint: string): Item | undefined;
  countOpen(createdBy: string, priority: Priority): number;
  request(owner: string, key: string): RememberedRequest | undefined;
}

const hasOpenStatus = inArray(feedback.status, [...OPEN_STATUSES]);

/** The second condition lets a query use the small index, `feedback_open`. */
export const isOpen = and(hasOpenStatus, isNotNull(feedback.holdsGate));

export const isRecord = and(
  eq(records.kind, sql.placeholder('kind')),
  eq(records.workflowId, sql.placeholder('workflowId')),
  eq(records.name, sql.placeholder('name')),
);

export function prepareLookups(db: Db): Lookups {
  const byAsker = eq(feedback.createdBy, sql.placeholder('createdBy'));
  const revision = db
    .select({ revision: feedback.revision })
    .from(feedback)
    .where(eq(feedback.number, sql.placeholder('number')))
    .prepare();
  const recordRevision = db
    .select({ revision: records.revision })
    .from(records)
    .where(isRecord)
    .prepare();
  const inWorkflow = eq(feedback.workflowId, sql.placeholder('workflowId'));
  const holders = db
    .select({ number: feedback.number })
    .from(feedback)
    .where(and(inWorkflow, sql`${feedback.holdsGate} = 1`))
    .orderBy(feedback.number)
    .prepare();
  const openInWorkflow = db
    .select({ count: count() })
    .from(feedback)
    .where(and(inWorkflow, hasOpenStatus))
    .prepare();
  // The plus keeps the planner off the index of all that a key has open.
  const twin = db
    .select({ item: feedback.item })
    .from(feedback)
    .where(and(eq(feedback.openFingerprint, sql.placeholder('fingerprint')), sql`+${byAsker}`))
    .prepare();
  const open = db
    .select({ count: count() })
    .from(feedback)
    .where(and(byAsker, eq(feedback.urgency, sql.placeholder('urgency')), isOpen))
    .prepare();
  const request = db
    .select()
    .from(requests)
    .where(
      and(eq(requests.owner, sql.placeholder('owner')), eq(requests.key, sql.placeholder('key'))),
    )
    .prepare();

  return {
    revisionOf: (id) => revision.get({ number: feedbackNumber(id) })?.revision ?? 0,
    recordRevision: ({ kind, workflowId, name }) =>
      recordRevision.get({ kind, workflowId, name })?.revision ?? 0,
    gate: (workflowId) => ({
      blockedBy: holders.all({ workflowId }).map((row) => feedbackId(row.number)),
      open: openInWorkflow.get({ workflowId })?.count ?? 0,
    }),
    openTwin: (createdBy, fingerprint) => twin.get({ createdBy, fingerprint })?.item,
    countOpen: (createdBy, priority) =>
      open.get({ createdBy, urgency: urgencyOf(priority) })?.count ?? 0,
    request: (owner, key) => request.get({ owner, key }),
  };
}
