import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { type Change, combine } from '../../core/change.ts';
import { eventOf, type NewEvent } from '../../core/events.ts';
import { identifier } from '../../core/input/fields.ts';
import { parseInput } from '../../core/input/parse.ts';
import { nextRevision } from '../../core/records.ts';
import { type Correction, MAX_CORRECTIONS, taskSchema } from '../../core/task/schema.ts';
import type { Task } from '../../core/task/task.ts';
import { openTask, openWorkflow } from '../records.ts';
import { readCorrection } from './correction-file.ts';
import { readJson, readText, unreadable } from './files.ts';
import { idOfFolder } from './import-workflow.ts';
import type { Intake } from './intake.ts';

const fileSchema = taskSchema
  .omit({ corrections: true })
  .extend({ id: identifier, stageIndex: z.int().min(0) });
type TaskFile = Pick<Task, 'stageIndex'> & Partial<z.output<typeof fileSchema>>;

export async function importTasks(
  intake: Intake,
  workflowId: string,
  folder: string,
): Promise<void> {
  const { record: workflow } = await openWorkflow(intake.service, workflowId);
  for (const phase of await intake.list(join(folder, 'phases'))) {
    const named = workflow.stages?.indexOf(basename(phase)) ?? -1;
    const stageIndex = named < 0 ? workflow.stageIndex : named;
    for (const task of await intake.list(join(phase, 'tasks'))) {
      await importTask(intake, workflowId, task, { stageIndex });
    }
  }
}

async function importTask(
  intake: Intake,
  workflowId: string,
  folder: string,
  usual: TaskFile,
): Promise<void> {
  const { service } = intake;
  const file = join(folder, 'task.json');
  const written = existsSync(file)
    ? await intake.attempt(file, () => parseInput(fileSchema, readJson(file)))
    : undefined;
  const { id, ...fields } = written ?? usual;
  const taskId = id ?? (await intake.attempt(folder, () => idOfFolder(folder)));
  if (taskId === undefined) return;

  await intake.add('tasks', [folder], async () => {
    const { record, firstUse } = await openTask(service, workflowId, taskId);
    if (!firstUse.records) return {};
    // Without an event, an export that is watching would miss a task that has nothing in it.
    const events = [eventOf('workflow.updated', workflowId, service.clock())];
    return combine([firstUse, { records: [nextRevision(record, fields)], events }]);
  });
  // One at a time, since each is a revision of the same task.
  for (const path of await intake.list(join(folder, 'feedback'), '.md')) {
    await intake.add('corrections', [path], async () => {
      const { record } = await openTask(service, workflowId, taskId);
      return addCorrection(record, readCorrection(numberOf(path), readText(path)));
    });
  }
}

function numberOf(path: string): number {
  const number = Number(/^(\d{1,6})\.md$/i.exec(basename(path))?.[1] ?? 0);
  if (number > 0) return number;
  throw unreadable("A correction's file is named by its number. Rename it, such as to 001.md.");
}

function addCorrection(task: Task, correction: Correction): Change {
  const { number, createdAt, issue, status } = correction;
  const stored = task.corrections.find((one) => one.number === number);
  if (stored?.createdAt === createdAt && stored.issue === issue) return {};
  if (stored) {
    throw unreadable(`The task has another correction ${number}. Give this file a free number.`);
  }
  if (task.corrections.length >= MAX_CORRECTIONS) {
    throw unreadable(`The task has reached the limit of ${MAX_CORRECTIONS} corrections.`);
  }
  const revised = nextRevision(task, {
    status: status === 'pending' ? 'active' : task.status,
    corrections: [...task.corrections, correction].toSorted(
      (one, other) => one.number - other.number,
    ),
  });
  return { records: [revised], events: historyOf(task, correction) };
}

function historyOf({ workflowId, name: taskId }: Task, correction: Correction): NewEvent[] {
  const { number, status, createdAt, createdBy, addressedAt, addressedBy } = correction;
  const event = (type: NewEvent['type'], at: string, id: string): NewEvent =>
    eventOf(type, workflowId, Date.parse(at), { id }, { taskId, correction: number });
  const created = event('correction.created', createdAt, createdBy);
  if (status !== 'addressed') return [created];
  return [
    created,
    event('correction.addressed', addressedAt ?? createdAt, addressedBy ?? createdBy),
  ];
}
