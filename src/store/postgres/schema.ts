import { isNotNull, sql } from 'drizzle-orm';
import {
  bigint,
  bigserial,
  boolean,
  customType,
  index,
  integer,
  pgSequence,
  pgTable,
  primaryKey,
} from 'drizzle-orm/pg-core';
import type { Role } from '../../core/access.ts';
import type { LogEvent } from '../../core/events.ts';
import type { Item } from '../../core/feedback/item.ts';
import type { Work } from '../../core/jobs.ts';
import type { RecordKind, WorkflowRecord } from '../../core/records.ts';
import type { SignIn } from '../../core/sign-ins.ts';
import type { Tally } from '../../core/stats/tallies.ts';

// The tables and columns have the same names as in SQLite, which is what `db copy` goes by.

/** Compared by bytes, so that order does not depend on the server's locale. */
const text = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });

/** As text, since `jsonb` refuses NUL and reorders keys, and an agent's data comes back as sent. */
const json = customType<{ data: unknown; driverData: string }>({
  dataType: () => 'text',
  toDriver: (value) => JSON.stringify(value),
  fromDriver: (value) => JSON.parse(value),
});

const tsvector = customType<{ data: string }>({ dataType: () => 'tsvector' });

const NUMBER = { mode: 'number' } as const;

export const feedbackNumbers = pgSequence('feedback_numbers');

export const feedback = pgTable(
  'feedback',
  {
    number: bigint(NUMBER).primaryKey(),
    revision: integer().notNull(),
    workflowId: text().notNull(),
    taskId: text(),
    chainId: text(),
    createdBy: text().notNull(),
    type: text().$type<Item['type']>().notNull(),
    urgency: integer().notNull(),
    status: text().$type<Item['status']>().notNull(),
    delivery: text().$type<Item['delivery']['state']>().notNull(),
    openFingerprint: text(),
    holdsGate: integer().$type<0 | 1>(),
    card: text(),
    dueAt: bigint(NUMBER),
    retainedSince: bigint(NUMBER),
    item: json().$type<Item>().notNull(),
  },
  (table) => [
    index('feedback_workflow').on(table.workflowId, table.number),
    index('feedback_task').on(table.taskId, table.number).where(isNotNull(table.taskId)),
    index('feedback_chain').on(table.chainId, table.number).where(isNotNull(table.chainId)),
    index('feedback_type').on(table.type, table.number),
    index('feedback_urgency').on(table.urgency, table.number),
    index('feedback_status').on(table.status, table.number),
    index('feedback_delivery').on(table.delivery, table.number),
    index('feedback_twin').on(table.openFingerprint).where(isNotNull(table.openFingerprint)),
    index('feedback_open')
      .on(table.createdBy, table.urgency, table.status)
      .where(isNotNull(table.holdsGate)),
    index('feedback_gate').on(table.workflowId).where(isNotNull(table.holdsGate)),
    index('feedback_card').on(table.card).where(isNotNull(table.card)),
    index('feedback_due').on(table.dueAt).where(isNotNull(table.dueAt)),
    index('feedback_retained').on(table.retainedSince).where(isNotNull(table.retainedSince)),
  ],
);

export const feedbackSearch = pgTable(
  'feedback_search',
  { number: bigint(NUMBER).primaryKey(), words: tsvector().notNull() },
  (table) => [index('feedback_words').using('gin', table.words)],
);

export const records = pgTable(
  'records',
  {
    kind: text().$type<RecordKind>().notNull(),
    workflowId: text().notNull(),
    name: text().notNull(),
    revision: integer().notNull(),
    record: json().$type<WorkflowRecord>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.workflowId, table.name] })],
);

export const events = pgTable(
  'events',
  {
    id: bigserial(NUMBER).primaryKey(),
    type: text().$type<LogEvent['type']>().notNull(),
    at: text().notNull(),
    actor: text().notNull(),
    workflowId: text().notNull(),
    feedbackId: text(),
    detail: json().$type<LogEvent['detail']>(),
  },
  (table) => [
    index('events_workflow').on(table.workflowId, table.id),
    index('events_feedback').on(table.feedbackId, table.id),
  ],
);

export const jobs = pgTable(
  'jobs',
  {
    id: bigserial(NUMBER).primaryKey(),
    key: text().notNull().unique(),
    nonce: text()
      .notNull()
      .default(sql`left(gen_random_uuid()::text, 13)`),
    lane: text().notNull(),
    rank: integer().notNull(),
    owner: text().notNull(),
    generation: integer().notNull().default(0),
    failures: integer().notNull().default(0),
    dueAt: bigint(NUMBER).notNull().default(0),
    unsureSince: bigint(NUMBER),
    work: json().$type<Work>().notNull(),
  },
  (table) => [
    index('jobs_order').on(table.lane, table.rank, table.owner, table.id),
    index('jobs_unsure').on(table.unsureSince).where(isNotNull(table.unsureSince)),
  ],
);

export const requests = pgTable(
  'requests',
  {
    owner: text().notNull(),
    key: text().notNull(),
    fingerprint: text().notNull(),
    subject: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.owner, table.key] })],
);

export const keys = pgTable('keys', {
  hash: text().primaryKey(),
  id: text().notNull(),
  name: text().notNull(),
  role: text().$type<Role>().notNull(),
  scopes: json().$type<string[]>(),
  trial: boolean().notNull(),
  createdAt: text().notNull(),
  revokedAt: text(),
});

export const signIns = pgTable('sign_ins', {
  hash: text().primaryKey(),
  kind: text().$type<SignIn['kind']>().notNull(),
  holder: json().$type<SignIn['holder']>().notNull(),
  expiresAt: bigint(NUMBER).notNull(),
});

export const tallies = pgTable(
  'tallies',
  {
    workflowId: text().notNull(),
    day: text().notNull(),
    kind: text().$type<Tally['kind']>().notNull(),
    seconds: bigint(NUMBER).notNull(),
    count: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.workflowId, table.day, table.kind, table.seconds] })],
);

export const facts = pgTable('facts', { name: text().primaryKey(), value: json().notNull() });

/** One row: the replica that sends, and until when. */
export const leases = pgTable('leases', {
  name: text().primaryKey(),
  holder: text().notNull(),
  until: bigint(NUMBER).notNull(),
});
