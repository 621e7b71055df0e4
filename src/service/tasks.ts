import type { Actor } from '../core/access.ts';
import { type Change, combine } from '../core/change.ts';
import { nextRevision } from '../core/records.ts';
import { briefOf } from '../core/task/brief.ts';
import { address, correct, correctionIn } from '../core/task/corrections.ts';
import type {
  Correction,
  NewCorrection,
  NewRound,
  Remedy,
  Round,
  TaskState,
} from '../core/task/schema.ts';
import {
  complete,
  type CorrectionThread,
  pendingIn,
  startRound,
  type Task,
  taskStateOf,
} from '../core/task/task.ts';
import { type Caller, runOnce } from './idempotency.ts';
import { after, noSuch, openTask, requireVisible } from './records.ts';
import type { Service } from './service.ts';
import { transact } from './transact.ts';

export interface TaskName {
  workflowId: string;
  taskId: string;
}

export async function getTask(
  { store }: Service,
  actor: Actor,
  { workflowId, taskId }: TaskName,
): Promise<TaskState> {
  requireVisible(actor, workflowId);
  const task = await store.records.get({ kind: 'task', workflowId, name: taskId });
  if (!task) throw noSuch('task', taskId);
  return taskStateOf(task);
}

export async function listTasks(
  { store }: Service,
  actor: Actor,
  workflowId: string,
): Promise<{ items: TaskState[] }> {
  requireVisible(actor, workflowId);
  return { items: (await store.records.within('task', workflowId)).map(taskStateOf) };
}

/** Given a `thread`, the correction is posted there, and later what became of it. */
export async function addCorrection(
  service: Service,
  caller: Caller,
  name: TaskName,
  request: NewCorrection,
  thread?: CorrectionThread,
): Promise<{ correction: Correction; created: boolean }> {
  const { task, made, replayed } = await actOn(service, caller, name, {
    request: ['correct', request],
    rule: (task, now) => correct(task, caller.actor, request, now, thread),
    made: ({ corrections }) => String(corrections.at(-1)?.number),
  });
  return { correction: correctionIn(task, Number(made)), created: !replayed };
}

export async function startIteration(
  service: Service,
  caller: Caller,
  name: TaskName,
  request: NewRound,
): Promise<{ round: Round; created: boolean }> {
  const {
    task,
    made: agentId,
    replayed,
  } = await actOn(service, caller, name, {
    request: ['iterate', request],
    rule: (task, now) => startRound(task, caller.actor, request, now),
    made: ({ agentId = '' }) => agentId,
  });
  const corrections = pendingIn(task);
  const iteration = Number(agentId.split('-').at(-1));
  return {
    round: { iteration, agentId, corrections, brief: briefOf(corrections) },
    created: !replayed,
  };
}

export async function addressCorrection(
  service: Service,
  caller: Caller,
  name: TaskName,
  number: number,
  remedy: Remedy,
): Promise<Correction> {
  const { task } = await actOn(service, caller, name, {
    request: ['address', number, remedy],
    rule: (task, now) => address(task, caller.actor, number, remedy, now),
  });
  return correctionIn(task, number);
}

export async function completeTask(
  service: Service,
  caller: Caller,
  name: TaskName,
): Promise<TaskState> {
  const { task } = await actOn(service, caller, name, {
    request: ['complete'],
    rule: (task, now) => complete(task, caller.actor, now),
  });
  return taskStateOf(task);
}

/** A correction that had no card to go under got a message of its own, which is now its thread. */
export async function correctionPosted(
  service: Service,
  { workflowId, taskId }: TaskName,
  number: number,
  thread: CorrectionThread,
): Promise<void> {
  await transact(service, async () => {
    const { record: task } = await openTask(service, workflowId, taskId);
    return {
      change: { records: [nextRevision(task, { threads: { ...task.threads, [number]: thread } })] },
    };
  });
}

interface TaskCommand {
  request: unknown[];
  rule(task: Task, now: number): Change;
  /** Names what the command added to the task, for a replay to find again. */
  made?(task: Task): string;
}

interface Acted {
  task: Task;
  made: string;
  replayed: boolean;
}

function actOn(
  service: Service,
  caller: Caller,
  { workflowId, taskId }: TaskName,
  command: TaskCommand,
): Promise<Acted> {
  requireVisible(caller.actor, workflowId);
  const open = (): ReturnType<typeof openTask> => openTask(service, workflowId, taskId);
  return runOnce<Acted>(service, caller, {
    request: [workflowId, taskId, ...command.request],
    subject: ({ made }) => made,
    replay: async (made) => ({ task: (await open()).record, made, replayed: true }),
    async decide() {
      const { record, firstUse } = await open();
      const change = combine([firstUse, command.rule(record, service.clock())]);
      const task = after(change, record);
      return { task, made: command.made?.(task) ?? '', replayed: false, change };
    },
  });
}
