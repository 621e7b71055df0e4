import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';
import { eventOf } from '../../core/events.ts';
import { identifier, listOf } from '../../core/input/fields.ts';
import { instant } from '../../core/input/instant.ts';
import { isObject } from '../../core/input/loosen.ts';
import { parseInput } from '../../core/input/parse.ts';
import { nextRevision } from '../../core/records.ts';
import { iso } from '../../core/time.ts';
import { outlineSchema } from '../../core/workflow/schema.ts';
import { openWorkflow } from '../records.ts';
import { readJson, unreadable } from './files.ts';
import type { Intake } from './intake.ts';

const fileSchema = z.object({
  id: identifier,
  title: outlineSchema.shape.title,
  stages: listOf(identifier, 100).optional(),
  stageIndex: z.int().min(0).default(0),
  whenClear: z.boolean().optional(),
  createdAt: instant.transform(iso).optional(),
});
type WorkflowFile = z.output<typeof fileSchema>;

/**
 * Returns the workflow's id, which is its folder's name if it has no file. With a file that cannot
 * be read, the name is trusted unless it stands for another id.
 */
export async function importWorkflow(
  intake: Intake,
  file: string,
  folder?: string,
): Promise<string | undefined> {
  const written = existsSync(file) && (await intake.attempt(file, () => readWorkflow(file)));
  if (!written) return folder && importByName(intake, folder);

  const { service } = intake;
  const { id, ...fields } = written;
  await intake.add('workflows', [file], async () => {
    const { record, firstUse } = await openWorkflow(service, id);
    const isNew = firstUse.records !== undefined;
    // One that was only ever used has nothing to lose, if the file has something to say.
    const isNews = fields.title ?? fields.stages ?? (fields.stageIndex > 0 || fields.whenClear);
    if (!isNew && (record.revision > 0 || !isNews)) return {};
    return {
      records: [nextRevision(record, fields)],
      events: [eventOf('workflow.updated', id, service.clock())],
    };
  });
  return id;
}

async function importByName(intake: Intake, folder: string): Promise<string | undefined> {
  const id = await intake.attempt(folder, () => idOfFolder(folder));
  if (id === undefined) return undefined;
  await intake.add(
    'workflows',
    [folder],
    async () => (await openWorkflow(intake.service, id)).firstUse,
  );
  return id;
}

/** The id of a workflow or task whose folder has no file to give it. */
export function idOfFolder(folder: string): string {
  const name = basename(folder);
  if (/~[\da-f]{16}$/.test(name)) {
    throw unreadable('Only its JSON file has its id, so nothing in it was imported.');
  }
  return parseInput(identifier, name);
}

/** Choragen's file says the same in other words, among much that has no counterpart here. */
function readWorkflow(file: string): WorkflowFile {
  const json = readJson(file);
  if (!isObject(json)) throw unreadable('It is not a workflow. Expected an object with an id.');
  const { id, title, stages, currentStage, stageIndex = currentStage, whenClear, createdAt } = json;
  const names = Array.isArray(stages)
    ? stages.map((stage) => (isObject(stage) ? stage['name'] : stage))
    : stages;
  const workflow = parseInput(fileSchema, {
    id,
    title,
    stages: Array.isArray(names) && names.length === 0 ? undefined : names,
    stageIndex,
    whenClear,
    createdAt,
  });
  if (workflow.stageIndex < (workflow.stages?.length ?? Infinity)) return workflow;
  throw unreadable(
    `It is at stage ${workflow.stageIndex}, counted from 0, and lists none so far on.`,
  );
}
