import type { Actor } from '../access.ts';
import type { Change } from '../change.ts';
import { invalid, Refusal } from '../errors.ts';
import { eventOf } from '../events.ts';
import { jobForCorrection, type NewJob } from '../jobs.ts';
import { nextRevision } from '../records.ts';
import { iso } from '../time.ts';
import { type Correction, MAX_CORRECTIONS, type NewCorrection, type Remedy } from './schema.ts';
import type { CorrectionThread, Task } from './task.ts';

/** Adds the next correction, which reopens a completed task. */
export function correct(
  task: Task,
  actor: Actor,
  request: NewCorrection,
  now: number,
  thread?: CorrectionThread,
): Change {
  requireInsider(actor);
  if (task.corrections.length >= MAX_CORRECTIONS) {
    throw invalid({
      path: '',
      message: `The task has reached the limit of ${MAX_CORRECTIONS} corrections. Continue in a new task.`,
    });
  }
  const { supersedes = [] } = request;
  for (const number of supersedes) requireSupersedable(task, number, actor);

  const number = (task.corrections.at(-1)?.number ?? 0) + 1;
  const correction: Correction = {
    number,
    status: 'pending',
    ...request,
    createdAt: iso(now),
    createdBy: actor.id,
    createdByName: actor.name,
    relayed: actor.role === 'agent' || undefined,
  };
  const earlier = task.corrections.map((one): Correction =>
    supersedes.includes(one.number) && one.status === 'pending'
      ? { ...one, status: 'superseded', supersededBy: number }
      : one,
  );
  const threads = thread ? { ...task.threads, [number]: thread } : task.threads;
  const revised = nextRevision(task, {
    status: 'active',
    corrections: [...earlier, correction],
    threads,
  });
  const superseded = earlier.filter((one) => one.supersededBy === number);
  return {
    records: [revised],
    events: [
      eventOf('correction.created', task.workflowId, now, actor, {
        taskId: task.name,
        correction: number,
      }),
    ],
    jobs: [correction, ...superseded].flatMap((one) => newsOf(revised, one)),
  };
}

export function address(
  task: Task,
  actor: Actor,
  number: number,
  { how }: Remedy,
  now: number,
): Change {
  const correction = correctionIn(task, number);
  if (correction.status === 'addressed') return {};
  if (correction.status === 'superseded') {
    throw new Refusal(
      'superseded',
      `Correction ${number} no longer applies. Address ${correction.supersededBy ?? 'its successor'} instead.`,
    );
  }
  const addressed: Correction = {
    ...correction,
    status: 'addressed',
    how,
    addressedAt: iso(now),
    addressedBy: task.agentId ?? actor.id,
    addressedInIteration: task.iteration,
  };
  return {
    records: [
      nextRevision(task, {
        corrections: task.corrections.map((one) => (one === correction ? addressed : one)),
      }),
    ],
    events: [
      eventOf('correction.addressed', task.workflowId, now, actor, {
        taskId: task.name,
        correction: number,
      }),
    ],
    jobs: newsOf(task, addressed),
  };
}

export function requireInsider({ outsider }: Actor): void {
  if (outsider)
    throw new Refusal('forbidden', 'People from another organisation cannot write corrections.');
}

export function correctionIn(task: Task, number: number): Correction {
  const correction = task.corrections.find((one) => one.number === number);
  if (correction) return correction;
  throw new Refusal('not_found', `The task "${task.name}" has no such correction.`);
}

function requireSupersedable(task: Task, number: number, actor: Actor): void {
  const target = task.corrections.find((one) => one.number === number);
  if (!target)
    throw invalid({ path: 'supersedes', message: `The task has no correction ${number}.` });
  if (actor.role === 'agent' && !target.relayed) {
    throw new Refusal(
      'forbidden',
      `Correction ${number} is a person's own, so only a person can supersede it.`,
    );
  }
}

/** Only a correction that was written in Slack has a thread to hear of it. */
function newsOf(
  { workflowId, name: taskId, threads }: Task,
  { number, status }: Correction,
): NewJob[] {
  return threads?.[number]
    ? [jobForCorrection({ kind: 'post-correction', workflowId, taskId, number, status })]
    : [];
}
