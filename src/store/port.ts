import type { Change, RememberedRequest } from '../core/change.ts';
import type { EventQuery, LogEvent, NewEvent } from '../core/events.ts';
import type { Item } from '../core/feedback/item.ts';
import type { FeedbackQuery, OpenCount } from '../core/feedback/queries.ts';
import type { Priority } from '../core/feedback/schema.ts';
import type { JobQueue } from '../core/jobs.ts';
import type { Key } from '../core/keys.ts';
import type { SignIn } from '../core/sign-ins.ts';
import type { Tally } from '../core/stats/tallies.ts';
import type { RecordKey, RecordKind, RecordOf } from '../core/records.ts';
import type { Clock } from '../core/time.ts';
import type { Gate } from '../core/workflow/gate.ts';

/** A key's workflow patterns; absent for every workflow. */
export type Scopes = string[] | undefined;

/** Enough about a commit to know whom to wake. */
export interface CommitNotice {
  events: Pick<NewEvent, 'workflowId' | 'feedbackId'>[];
  lanes: string[];
}

/**
 * All that is stored. A write resolves once it is on disk, and rejects with the refusal
 * `store_unavailable` when the database cannot take it.
 */
export interface Store {
  /** Applies the change whole and returns true, or, if any of it is stale, none of it. */
  commit(change: Change): Promise<boolean>;
  /** Hears of this process's commits and, once it has a seat, of other replicas'. */
  onCommit(listener: (notice: CommitNotice) => void): void;
  /** The time that all who share this database agree on. */
  now: Clock;
  feedback: FeedbackReader;
  records: RecordReader;
  events: EventReader;
  requests: { find(owner: string, key: string): Promise<RememberedRequest | undefined> };
  jobs: JobQueue;
  keys: KeyStore;
  signIns: SignInStore;
  stats: StatsReader;
  facts: FactStore;
  /** Rejects while the store cannot write. */
  check(): Promise<void>;
  /** Joins as a server. It throws a `SetupError` where there can be only one, and there is one. */
  takeSeat(): Promise<Seat>;
  /** Removes what the database's files still hold of text that has been overwritten. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}

/** A server's place among those that share a database. */
export interface Seat {
  /** Takes or renews the lease that only one server has at a time. False if another has it. */
  lead(now: number, until: number): Promise<boolean>;
  leave(): Promise<void>;
}

export interface FeedbackReader {
  /** A number for a new item. Should another process take it first, the commit is stale. */
  reserveNumber(): Promise<number>;
  get(id: string): Promise<Item | undefined>;
  byCard(channel: string, ts: string): Promise<Item | undefined>;
  openTwin(createdBy: string, fingerprint: string): Promise<Item | undefined>;
  countOpen(createdBy: string, priority: Priority): Promise<number>;
  openCounts(scopes: Scopes): Promise<OpenCount[]>;
  gate(workflowId: string): Promise<Gate>;
  list(query: FeedbackQuery, scopes: Scopes): Promise<Item[]>;
  /** Items that the sweep must look at by `now`, the longest overdue first. */
  due(now: number, limit: number): Promise<Item[]>;
  /** Items that had closed by `closedBy` and still have their text, the oldest first. */
  retained(closedBy: number, limit: number): Promise<Item[]>;
}

export interface RecordReader {
  get<Kind extends RecordKind>(key: RecordKey<Kind>): Promise<RecordOf<Kind> | undefined>;
  /** One workflow's records of a kind, by name. */
  within<Kind extends RecordKind>(kind: Kind, workflowId: string): Promise<RecordOf<Kind>[]>;
  /** Records of a kind that each workflow has one of, by workflow id. */
  across<Kind extends RecordKind>(
    kind: Kind,
    page: { after?: string; limit: number },
    scopes: Scopes,
  ): Promise<RecordOf<Kind>[]>;
}

export type EventFilter = EventQuery & { types?: LogEvent['type'][] };

export interface EventReader {
  list(filter: EventFilter, scopes: Scopes): Promise<LogEvent[]>;
  /** The newest event's id, or 0. */
  lastId(): Promise<number>;
}

export interface KeyStore {
  add(key: Key): Promise<void>;
  byHash(hash: string): Promise<Key | undefined>;
  list(): Promise<Key[]>;
  revoke(hashes: string[], at: string): Promise<void>;
}

export interface SignInStore {
  /** Also removes those that have expired by `now`. */
  add(signIn: SignIn, now: number): Promise<void>;
  byHash(hash: string): Promise<SignIn | undefined>;
  /** True for the one caller that removed it. */
  remove(hash: string): Promise<boolean>;
}

export interface StatsReader {
  /** What `talliesOf` gave for every commit, summed over workflows, in any order. */
  tallies(firstDay: string, scopes: Scopes): Promise<Tally[]>;
  oldestOpen(limit: number, scopes: Scopes): Promise<Item[]>;
}

/** What the installation knows about itself. */
export interface Facts {
  /** Set when Slack is first connected. */
  workspace: { teamId: string; enterpriseId?: string; botUserId: string; url: string };
}

export interface FactStore {
  get<Name extends keyof Facts>(name: Name): Promise<Facts[Name] | undefined>;
  set<Name extends keyof Facts>(name: Name, value: Facts[Name]): Promise<void>;
}
