import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from '../../core/errors.ts';
import type { Service } from '../service.ts';
import { importArtifact } from './import-artifact.ts';
import { importItems } from './import-items.ts';
import { importTasks } from './import-tasks.ts';
import { importWorkflow } from './import-workflow.ts';
import { type Added, type Failure, Intake } from './intake.ts';

/** Adds what the folder has and the store lacks. Nothing that is stored is changed. */
export async function importFolder(
  service: Service,
  path: string,
  onFailure: (failure: Failure) => void,
): Promise<Added> {
  const root = join(path, 'workflows');
  if (!existsSync(root)) {
    throw new SetupError(
      `There is no folder ${root}. Give the folder that holds "workflows", such as an export or .choragen.`,
    );
  }
  const intake = new Intake(service, onFailure);
  for (const file of await intake.list(root, '.json')) await importWorkflow(intake, file);

  const withUnnumbered: string[] = [];
  for (const folder of await intake.list(root)) {
    const workflowId = await importWorkflow(intake, join(folder, 'workflow.json'), folder);
    if (workflowId === undefined) continue;
    for (const artifact of await intake.list(join(folder, 'artifacts'))) {
      await importArtifact(intake, workflowId, artifact);
    }
    await importTasks(intake, workflowId, folder);
    if (!(await importItems(intake, folder, 'own ids'))) withUnnumbered.push(folder);
  }
  // Last, so that no new id is one that a later file could have kept.
  for (const folder of withUnnumbered) await importItems(intake, folder, 'new ids');
  return intake.added;
}
