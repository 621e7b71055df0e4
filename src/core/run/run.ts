import type { Actor } from '../access.ts';
import type { Change } from '../change.ts';
import { invalid, Refusal } from '../errors.ts';
import { eventOf } from '../events.ts';
import type { Feedback } from '../feedback/schema.ts';
import { count } from '../input/fields.ts';
import { nextRevision, type RecordKey, type Stored } from '../records.ts';
import { iso, SECOND } from '../time.ts';
import { callsIn } from './history.ts';
import {
  type HistoryEntry,
  historyEntrySchema,
  MAX_STEPS,
  type NewStep,
  type Progress,
  type Report,
  type RunState,
  type Start,
  type Step,
} from './schema.ts';

export const LEASE_SPAN = 30 * SECOND;

export interface Run extends Stored<'run'> {
  attempt: number;
  fingerprint: string;
  title?: string;
  input?: string;
  progress: Progress;
  /** The latest that was granted. Its holder may write, even late, until another takes it. */
  lease: { secret: string; runner: Start['runner']; until: number; released?: boolean };
  /** One entry for each step of this attempt. */
  history: HistoryEntry[];
  startedAt: string;
  updatedAt: string;
}

export interface RunStep extends Stored<'run-step'> {
  step: Step;
}

export function stepKey({ workflowId, attempt }: Run, index: number): RecordKey<'run-step'> {
  return { kind: 'run-step', workflowId, name: `${attempt}/${index}` };
}

export function runStateOf(run: Run, now: number): RunState {
  const { workflowId: id, title, input, attempt, progress, history, startedAt, updatedAt } = run;
  const held = isHeld(run, now);
  const died = !held && progress.status === 'running';
  return {
    id,
    title,
    fingerprint: run.fingerprint,
    input,
    attempt,
    ...progress,
    ...(died && { status: 'stopped', reason: 'Its runner is gone.' }),
    runner: held ? run.lease.runner : undefined,
    calls: callsIn(history),
    history: history.filter(({ role }) => role !== 'runner'),
    startedAt,
    updatedAt,
  };
}

/** Takes the lease, to resume what is recorded or to begin the next attempt. */
export function start(
  workflowId: string,
  earlier: Run | undefined,
  actor: Actor,
  request: Start,
  now: number,
): Change {
  if (earlier && isHeld(earlier, now)) {
    if (earlier.lease.secret === request.lease) return {};
    requireDead(earlier, request);
  }
  const lease = { secret: request.lease, runner: request.runner, until: now + LEASE_SPAN };
  const run: Run =
    earlier && resumes(earlier, request)
      ? nextRevision(earlier, { lease })
      : {
          kind: 'run',
          workflowId,
          name: '',
          revision: (earlier?.revision ?? 0) + 1,
          attempt: (earlier?.attempt ?? 0) + 1,
          fingerprint: request.fingerprint,
          title: request.title,
          input: request.input,
          progress: { status: 'running' },
          lease,
          history: [],
          startedAt: iso(now),
          updatedAt: iso(now),
        };
  const detail = { attempt: run.attempt };
  return { records: [run], events: [eventOf('run.started', workflowId, now, actor, detail)] };
}

/** Says what the runner is at, and renews or frees its lease. */
export function report(run: Run, actor: Actor, request: Report, now: number): Change {
  const { lease: secret, release, ...progress } = request;
  if (release && run.lease.released && run.lease.secret === secret) return {};
  requireLease(run, secret);
  const lease = { ...run.lease, until: now + LEASE_SPAN, released: release };
  if (!release && JSON.stringify(progress) === JSON.stringify(run.progress)) {
    return { records: [nextRevision(run, { lease })] };
  }
  return {
    records: [nextRevision(run, { lease, progress, updatedAt: iso(now) })],
    events: [eventOf('run.updated', run.workflowId, now, actor, { status: progress.status })],
  };
}

/** `cited` is the item that the step names, if there is one. */
export function record(
  run: Run,
  actor: Actor,
  { lease, index, step }: NewStep,
  cited: Feedback | undefined,
  now: number,
): Change {
  requireLease(run, lease);
  const { workflowId, history } = run;
  if (index < history.length) return {};
  if (index > history.length) {
    throw invalid({ path: 'index', message: `The next step is ${history.length}.` });
  }
  if (index >= MAX_STEPS) {
    const message = `The run has reached the limit of ${count(MAX_STEPS)} steps. Start it afresh.`;
    throw invalid({ path: 'index', message });
  }
  const approved = cited?.workflowId === workflowId && cited.outcome === 'approved';
  if (['approve', 'edit'].includes(step.verdict) && !approved) {
    const message = 'Only a person approves. Name the review of this workflow that they approved.';
    throw invalid({ path: 'step.feedbackId', message });
  }

  const { stage, iteration, role, verdict } = step;
  const at = iso(now);
  // Parsing leaves out the step's texts, which only its own record holds.
  const entry = historyEntrySchema.parse({ ...step, at });
  return {
    records: [
      nextRevision(run, { history: [...history, entry], updatedAt: at }),
      { ...stepKey(run, index), revision: 1, step },
    ],
    events: [eventOf('run.stepped', workflowId, now, actor, { stage, iteration, role, verdict })],
  };
}

function isHeld({ lease }: Run, now: number): boolean {
  return !lease.released && now < lease.until;
}

function requireDead({ workflowId, lease: { runner } }: Run, { replaces }: Start): void {
  if (replaces?.host === runner.host && replaces.pid === runner.pid) return;
  const message = `"${workflowId}" is being run by process ${runner.pid} on ${runner.host}. Stop that one first; if it has died, try again in ${LEASE_SPAN / SECOND} seconds.`;
  throw new Refusal('run_in_progress', message, { runner });
}

function requireLease({ workflowId, lease }: Run, secret: string): void {
  if (lease.secret === secret && !lease.released) return;
  const message = `This runner no longer holds the lease on "${workflowId}". Another has taken over, or it was freed.`;
  throw new Refusal('lease_lost', message);
}

function resumes(run: Run, request: Start): boolean {
  if (request.new) return false;
  const { fingerprint, input } = request;
  if (fingerprint === run.fingerprint && input === run.input) return true;
  if (run.history.length === 0) return false;
  if (request.follows && run.progress.status === 'finished') return false;
  const message = `"${run.workflowId}" was started with another definition or text. Resume it with those, or start afresh with --new.`;
  throw new Refusal('run_changed', message);
}
