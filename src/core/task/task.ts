import type { Actor } from '../access.ts';
import type { Change } from '../change.ts';
import { Refusal } from '../errors.ts';
import { eventOf } from '../events.ts';
import { nextRevision, type Stored } from '../records.ts';
import type { Correction, NewRound, TaskState } from './schema.ts';

/** Where in Slack a correction was written, and its author hears what became of it. */
export interface CorrectionThread {
  channel: string;
  /** A card's, or that of the correction's own message once it is posted. */
  ts?: string;
}

export interface Task extends Stored<'task'>, Omit<TaskState, 'id'> {
  /** The stage in which it was first used. */
  stageIndex: number;
  /** By correction number. */
  threads?: Record<number, CorrectionThread>;
}

/** A task exists from its first use. */
export function newTask(
  { workflowId, stageIndex }: { workflowId: string; stageIndex: number },
  name: string,
): Task {
  return {
    kind: 'task',
    workflowId,
    name,
    revision: 0,
    stageIndex,
    iteration: 0,
    status: 'active',
    corrections: [],
  };
}

export function taskStateOf({
  name: id,
  iteration,
  agentId,
  status,
  corrections,
}: Task): TaskState {
  return { id, iteration, agentId, status, corrections };
}

export function pendingIn(task: Task): Correction[] {
  return task.corrections.filter(({ status }) => status === 'pending');
}

export function startRound(
  task: Task,
  actor: Actor,
  { role = 'implementer' }: NewRound,
  now: number,
): Change {
  const iteration = task.iteration + 1;
  const agentId = `${role}-${iteration}`;
  return {
    records: [nextRevision(task, { iteration, agentId, status: 'active' })],
    events: [
      eventOf('task.started', task.workflowId, now, actor, {
        taskId: task.name,
        iteration,
        agentId,
      }),
    ],
  };
}

export function complete(task: Task, actor: Actor, now: number): Change {
  const pending = pendingIn(task).map(({ number }) => number);
  if (pending.length > 0) {
    const message = `These corrections are still pending: ${pending.join(', ')}. Address each, then complete the task.`;
    throw new Refusal('corrections_pending', message, { pending });
  }
  if (task.status === 'completed') return {};
  return {
    records: [nextRevision(task, { status: 'completed' })],
    events: [eventOf('task.completed', task.workflowId, now, actor, { taskId: task.name })],
  };
}
