import type { Change } from '../core/change.ts';
import { Refusal } from '../core/errors.ts';
import { feedbackNumber } from '../core/feedback/id.ts';
import { isOpen, type Item } from '../core/feedback/item.ts';
import { PRIORITIES, type Priority } from '../core/feedback/schema.ts';
import { dueAt } from '../core/policy/due.ts';
import { holdsGate } from '../core/workflow/gate.ts';
import type { CommitNotice } from './port.ts';

/** An item whole, beside copies of the fields that are queried. The same in every dialect. */
export interface FeedbackRow {
  number: number;
  revision: number;
  workflowId: string;
  taskId: string | null;
  chainId: string | null;
  createdBy: string;
  type: Item['type'];
  urgency: number;
  status: Item['status'];
  delivery: Item['delivery']['state'];
  /** Only while a repeat should find the item, which keeps its index small: open, or erased on request. */
  openFingerprint: string | null;
  /** Null once it is neither open nor holding, for the same reason. */
  holdsGate: 0 | 1 | null;
  card: string | null;
  dueAt: number | null;
  /** When it closed, until its text is erased. */
  retainedSince: number | null;
  item: Item;
}

/** The other columns are fixed when the item is created. */
export const CHANGING_COLUMNS = [
  'revision',
  'urgency',
  'status',
  'delivery',
  'openFingerprint',
  'holdsGate',
  'card',
  'dueAt',
  'retainedSince',
  'item',
] as const;

export function feedbackRow(item: Item): FeedbackRow {
  const { revision, fingerprint, card, erasedOnRequest } = item.tracking;
  const closedAt =
    isOpen(item) || item.erasedAt
      ? undefined
      : (item.resolvedAt ?? item.dismissal?.at ?? item.updatedAt);
  return {
    number: feedbackNumber(item.id),
    revision,
    workflowId: item.workflowId,
    taskId: item.taskId ?? null,
    chainId: item.chainId ?? null,
    createdBy: item.createdBy,
    type: item.type,
    urgency: urgencyOf(item.priority),
    status: item.status,
    delivery: item.delivery.state,
    openFingerprint: isOpen(item) || erasedOnRequest ? fingerprint : null,
    holdsGate: holdsGate(item) ? 1 : isOpen(item) ? 0 : null,
    card: card ? cardColumn(card.channel, card.ts) : null,
    dueAt: dueAt(item) ?? null,
    retainedSince: closedAt ? Date.parse(closedAt) : null,
    item,
  };
}

export function urgencyOf(priority: Priority): number {
  return PRIORITIES.indexOf(priority);
}

export function priorityAt(urgency: number): Priority {
  return PRIORITIES[urgency] ?? 'low';
}

export function cardColumn(channel: string, ts: string): string {
  return `${channel}/${ts}`;
}

type WithoutNulls<Row> = { [Column in keyof Row]: Exclude<Row[Column], null> } & {};

/** SQL's nulls become absent fields. */
export function withoutNulls<Row extends object>(row: Row): WithoutNulls<Row> {
  const present = Object.entries(row).filter(([, value]) => value !== null);
  return Object.fromEntries(present) as WithoutNulls<Row>;
}

export function noticeOf({ events = [], jobs = [] }: Change): CommitNotice {
  return { events, lanes: jobs.map((job) => job.lane) };
}

export function unavailable(cause: Error): Refusal {
  const message = `Nothing was saved: the database cannot write (${cause.message}). Try again shortly.`;
  return new Refusal('store_unavailable', message, { retryAfter: 5 }, { cause });
}
