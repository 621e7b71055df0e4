import type { NewEvent } from './events.ts';
import type { Item } from './feedback/item.ts';
import type { Priority } from './feedback/schema.ts';
import type { NewJob } from './jobs.ts';
import type { WorkflowRecord } from './records.ts';

/** What a rule decided, as plain data. The store applies all of it or none of it. */
export interface Change {
  guards?: Guard[];
  /** Revision 1 is inserted. A later one replaces the revision just before it, or is stale. */
  items?: Item[];
  /** Each replaces the revision just before it, or is stale. Revision 0 is stored only if absent. */
  records?: WorkflowRecord[];
  events?: NewEvent[];
  jobs?: NewJob[];
  /** Stale if its owner has used its key before. */
  request?: RememberedRequest;
}

/** Something that a rule relied on, which must still hold at the commit. */
export type Guard =
  | { kind: 'no-open-twin'; createdBy: string; fingerprint: string }
  | { kind: 'room'; createdBy: string; priority: Priority; maxOpen: number }
  | { kind: 'workflow'; workflowId: string; revision: number }
  | { kind: 'gate'; workflowId: string; blockedBy: string[] };

/** A request that came with an idempotency key. */
export interface RememberedRequest {
  owner: string;
  key: string;
  fingerprint: string;
  /** The id of what it made or changed. */
  subject: string;
}

/** One change out of several that touch different rows. */
export function combine(changes: Change[]): Change {
  const all: Required<Omit<Change, 'request'>> = {
    guards: [],
    items: [],
    records: [],
    events: [],
    jobs: [],
  };
  for (const { guards, items, records, events, jobs } of changes) {
    if (guards) all.guards.push(...guards);
    if (items) all.items.push(...items);
    if (records) all.records.push(...records);
    if (events) all.events.push(...events);
    if (jobs) all.jobs.push(...jobs);
  }
  return { request: changes.find((change) => change.request)?.request, ...all };
}

export function changesNothing({ items, records, events, jobs, request }: Change): boolean {
  return !items?.length && !records?.length && !events?.length && !jobs?.length && !request;
}
