import { feedbackNumber } from './feedback/id.ts';
import type { Item } from './feedback/item.ts';
import { PRIORITIES, type Priority } from './feedback/schema.ts';
import type { Ping } from './policy/ping.ts';
import { channelOf } from './policy/routes.ts';
import type { Correction } from './task/schema.ts';

/** A person's message in a thread, as Slack sent it. */
export interface SlackReply {
  channel: string;
  threadTs: string;
  ts: string;
  user: string;
  userTeam?: string;
  /** The thread is known to be under one of the app's own messages. */
  toApp: boolean;
  text: string;
  files: { name: string; url?: string }[];
}

/** A text that can be too long for a message: the question, the answer, or a note by its index. */
export type LongText = 'question' | 'answer' | number;

/** What a job does. It names items by id and reads them when it runs. */
export type Work =
  | { kind: 'post-card'; feedbackId: string }
  | { kind: 'update-card'; feedbackId: string }
  | { kind: 'post-note'; feedbackId: string; note: number }
  | { kind: 'upload'; feedbackId: string; part: LongText }
  | ({ kind: 'remind'; feedbackId: string } & Omit<Ping, 'dm'>)
  | { kind: 'remind-many'; feedbackIds: string[]; notify: string[]; flood: boolean }
  | {
      kind: 'post-correction';
      workflowId: string;
      taskId: string;
      number: number;
      status: Correction['status'];
    }
  | { kind: 'dm'; feedbackIds: string[]; to: string }
  | { kind: 'page'; feedbackId: string; pager: string }
  | {
      kind: 'webhook';
      feedbackId: string;
      origin: string;
      status: Item['status'];
      closedAt: number;
    }
  | { kind: 'erase'; feedbackId: string; channel: string; ts: string }
  | { kind: 'read-thread'; feedbackId: string }
  | { kind: 'read-reply'; reply: SlackReply }
  | { kind: 'mark-answer'; feedbackId: string; ts: string }
  | { kind: 'offer-answer'; feedbackId: string; ts: string; user: string }
  | {
      kind: 'tell';
      channel: string;
      threadTs: string;
      user: string;
      text: string;
      responders?: string[];
    };

export type WorkOf<Kind extends Work['kind']> = Extract<Work, { kind: Kind }>;

export interface NewJob {
  /** Queueing a key that is queued already replaces its work: jobs coalesce. */
  key: string;
  /** `method` or `method:target`. Each lane runs one job at a time, at its own pace. */
  lane: string;
  /** Lower goes first. */
  rank: number;
  /** Within a rank, owners take turns. */
  owner: string;
  work: Work;
}

export interface Job<W extends Work = Work> extends NewJob {
  id: number;
  /** Random, so that neither another database's job nor this one's last run is mistaken for it. */
  nonce: string;
  work: W;
  /** Rises when the job is queued again, so that a run that began before does not finish it. */
  generation: number;
  failures: number;
  /** When the first attempt began whose outcome nobody saw. Its message may be there already. */
  unsureSince?: number;
}

/** Why a job must run again. */
export interface Setback {
  /** The call may have taken effect. */
  unsure?: boolean;
  /** Milliseconds before the job may run again; by default a growing backoff. */
  retryAfter?: number;
  /** The whole lane waits, and the job keeps its place in it. */
  pausesLane?: boolean;
}

/** `skipped` made no call, so it uses none of its lane's allowance. */
export type JobResult = 'done' | 'skipped' | Setback;

export type JobHandlers = {
  [Kind in Work['kind']]?: (job: Job<WorkOf<Kind>>) => Promise<JobResult>;
};

/** An adapter that runs jobs. */
export interface Courier {
  handlers: JobHandlers;
  /** Whether it runs this lane's jobs now. If none does, they wait untried, in their order. */
  isOpen(lane: string): boolean;
}

export interface JobQueue {
  lanes(): Promise<string[]>;
  /** The lane's first due job in the order of rank, owner and age; given `after`, the first past it. */
  next(lane: string, now: number, after?: Pick<Job, 'rank' | 'owner'>): Promise<Job | undefined>;
  /** Takes the job until `until`, and durably notes that an attempt began. False if it is taken. */
  claim(job: Job, now: number, until: number): Promise<boolean>;
  /** Deletes the job, or makes it due at once, with a new nonce, if it was queued again meanwhile. */
  finish(job: Job): Promise<void>;
  postpone(
    job: Job,
    next: Pick<Job, 'failures' | 'unsureSince'> & { dueAt: number },
  ): Promise<void>;
  /** Whether a card may be in Slack that no item knows of yet. */
  hasUnsureCard(): Promise<boolean>;
}

/** Each priority has two ranks: its first posts, then all that follows them. */
function rankOf(priority: Priority, place: 'first' | 'follow-up'): number {
  return 2 * (PRIORITIES.length - 1 - PRIORITIES.indexOf(priority)) + (place === 'first' ? 0 : 1);
}

/** Behind everything that concerns an open item. */
export const LAST_RANK = 2 * PRIORITIES.length + 1;

export function isFirstPost(rank: number): boolean {
  return rank % 2 === 0;
}

/** A job about one item. `subject` tells it from the item's other jobs of the same kind. */
export function jobFor(item: Item, work: Work, subject: string | number = ''): NewJob {
  return {
    key: `${work.kind}:${item.id}:${subject}`,
    lane: laneOf(work, channelOf(item)),
    rank: rankOf(item.priority, work.kind === 'post-card' ? 'first' : 'follow-up'),
    owner: item.createdBy,
    work,
  };
}

/** A job that a reply in Slack led to. These run in the order in which they came. */
export function jobForReply({ channel, ts }: SlackReply, work: Work): NewJob {
  return { key: `${work.kind}:${channel}:${ts}`, lane: laneOf(work), rank: 0, owner: '', work };
}

/** Tells a correction's thread that it is now `status`. */
export function jobForCorrection(work: WorkOf<'post-correction'>): NewJob {
  const { kind, workflowId, taskId, number, status } = work;
  const key = `${kind}:${JSON.stringify([workflowId, taskId, number, status])}`;
  return { key, lane: laneOf(work), rank: rankOf('medium', 'follow-up'), owner: workflowId, work };
}

/** Each receiver has this many lanes of its own. An item keeps to one, so its webhooks keep order. */
const WEBHOOKS_AT_ONCE = 8;

/** `channel` is a route's own; absent for the default channel. */
function laneOf(work: Work, channel?: string): string {
  switch (work.kind) {
    case 'post-card':
    case 'post-note':
    case 'post-correction':
    case 'remind':
    case 'remind-many':
      return channel ? `post:${channel}` : 'post';
    case 'dm':
      return `post:${work.to}`;
    case 'page':
      return `pagerduty:${work.pager}`;
    case 'webhook':
      return `webhook:${work.origin}:${feedbackNumber(work.feedbackId) % WEBHOOKS_AT_ONCE}`;
    case 'erase':
      return 'erase';
    case 'read-thread':
      return 'read';
    case 'update-card':
      return 'update';
    case 'upload':
      return 'upload';
    case 'mark-answer':
      return 'react';
    case 'offer-answer':
    case 'tell':
      return 'whisper';
    case 'read-reply':
      return 'inbound';
  }
}
