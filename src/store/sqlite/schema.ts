import { isNotNull, sql } from 'drizzle-orm';
import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Role } from '../../core/access.ts';
import type { LogEvent } from '../../core/events.ts';
import type { Item } from '../../core/feedback/item.ts';
import type { Work } from '../../core/jobs.ts';
import type { SignIn } from '../../core/sign-ins.ts';
import type { Tally } from '../../core/stats/tallies.ts';
import type { RecordKind, WorkflowRecord } from '../../core/records.ts';

// Every index ends in its table's row id, so each of these also yields the newest first.
export const feedback = sqliteTable(
  'feedback',
  {
    number: integer().primaryKey({ autoIncrement: true }),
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
    dueAt: integer(),
    retainedSince: integer(),
    item: text({ mode: 'json' }).$type<Item>().notNull(),
  },
  (table) => [
    index('feedback_facets').on(table.status, table.urgency, table.type, table.delivery),
    index('feedback_workflow').on(
      table.workflowId,
      table.status,
      table.urgency,
      table.type,
      table.delivery,
    ),
    index('feedback_task').on(table.taskId).where(isNotNull(table.taskId)),
    index('feedback_chain').on(table.chainId).where(isNotNull(table.chainId)),
    index('feedback_twin').on(table.openFingerprint).where(isNotNull(table.openFingerprint)),
    index('feedback_open')
      .on(table.createdBy, table.urgency, table.status, table.workflowId, table.type)
      .where(isNotNull(table.holdsGate)),
    index('feedback_gate')
      .on(table.workflowId)
      .where(sql`${table.holdsGate} = 1`),
    index('feedback_card').on(table.card).where(isNotNull(table.card)),
    index('feedback_due').on(table.dueAt).where(isNotNull(table.dueAt)),
    index('feedback_retained').on(table.retainedSince).where(isNotNull(table.retainedSince)),
  ],
);

/** Items whose latest revision the search index does not have yet. */
export const searchBacklog = sqliteTable('search_backlog', { number: integer().primaryKey() });

export const records = sqliteTable(
  'records',
  {
    kind: text().$type<RecordKind>().notNull(),
    workflowId: text().notNull(),
    name: text().notNull(),
    revision: integer().notNull(),
    record: text({ mode: 'json' }).$type<WorkflowRecord>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.kind, table.workflowId, table.name] })],
);

export const events = sqliteTable(
  'events',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    type: text().$type<LogEvent['type']>().notNull(),
    at: text().notNull(),
    actor: text().notNull(),
    workflowId: text().notNull(),
    feedbackId: text(),
    detail: text({ mode: 'json' }).$type<LogEvent['detail']>(),
  },
  (table) => [
    index('events_workflow').on(table.workflowId),
    index('events_feedback').on(table.feedbackId),
  ],
);

export const jobs = sqliteTable(
  'jobs',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    key: text().notNull().unique(),
    nonce: text()
      .notNull()
      .default(sql`(hex(randomblob(6)))`),
    lane: text().notNull(),
    rank: integer().notNull(),
    owner: text().notNull(),
    generation: integer().notNull().default(0),
    failures: integer().notNull().default(0),
    dueAt: integer().notNull().default(0),
    unsureSince: integer(),
    work: text({ mode: 'json' }).$type<Work>().notNull(),
  },
  (table) => [
    index('jobs_order').on(table.lane, table.rank, table.owner),
    index('jobs_unsure').on(table.unsureSince).where(isNotNull(table.unsureSince)),
  ],
);

export const requests = sqliteTable(
  'requests',
  {
    owner: text().notNull(),
    key: text().notNull(),
    fingerprint: text().notNull(),
    subject: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.owner, table.key] })],
);

export const keys = sqliteTable('keys', {
  hash: text().primaryKey(),
  id: text().notNull(),
  name: text().notNull(),
  role: text().$type<Role>().notNull(),
  scopes: text({ mode: 'json' }).$type<string[]>(),
  trial: integer({ mode: 'boolean' }).notNull(),
  createdAt: text().notNull(),
  revokedAt: text(),
});

export const signIns = sqliteTable('sign_ins', {
  hash: text().primaryKey(),
  kind: text().$type<SignIn['kind']>().notNull(),
  holder: text({ mode: 'json' }).$type<SignIn['holder']>().notNull(),
  expiresAt: integer().notNull(),
});

export const tallies = sqliteTable(
  'tallies',
  {
    workflowId: text().notNull(),
    day: text().notNull(),
    kind: text().$type<Tally['kind']>().notNull(),
    seconds: integer().notNull(),
    count: integer().notNull(),
  },
  (table) => [primaryKey({ columns: [table.workflowId, table.day, table.kind, table.seconds] })],
);

export const facts = sqliteTable('facts', {
  name: text().primaryKey(),
  value: text({ mode: 'json' }).notNull(),
});
