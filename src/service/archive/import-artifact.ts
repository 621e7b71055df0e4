import { join } from 'node:path';
import { z } from 'zod';
import { type Change, combine } from '../../core/change.ts';
import { eventOf } from '../../core/events.ts';
import { identifier } from '../../core/input/fields.ts';
import { instant } from '../../core/input/instant.ts';
import { parseInput } from '../../core/input/parse.ts';
import { nextRevision } from '../../core/records.ts';
import { iso } from '../../core/time.ts';
import { versionKey } from '../../core/workflow/artifact.ts';
import { newVersionSchema } from '../../core/workflow/schema.ts';
import { loadArtifact, openWorkflow } from '../records.ts';
import type { Service } from '../service.ts';
import { readJson, unreadable } from './files.ts';
import { numbered } from './folder.ts';
import type { Intake } from './intake.ts';

const versionNumber = z.int().min(1);

const artifactFileSchema = z.object({
  name: identifier,
  version: versionNumber,
  approvedVersion: versionNumber.optional(),
  reviewedVersion: versionNumber.optional(),
});
type ArtifactFile = z.output<typeof artifactFileSchema> & { workflowId: string };

const versionFileSchema = newVersionSchema.extend({ createdBy: z.string(), createdAt: instant });

/** Versions count from 1 without a gap, so one that fails keeps out those after it. */
export async function importArtifact(
  intake: Intake,
  workflowId: string,
  folder: string,
): Promise<void> {
  const file = join(folder, 'artifact.json');
  const written = await intake.attempt(file, () => parseInput(artifactFileSchema, readJson(file)));
  if (!written) return;
  for (let version = 1; version <= written.version; version++) {
    const path = join(folder, `${numbered(version)}.json`);
    await intake.add('artifactVersions', [path], () =>
      decideVersion(intake.service, { ...written, workflowId }, version, path),
    );
    if (intake.hasFailed(path)) return;
  }
}

async function decideVersion(
  service: Service,
  written: ArtifactFile,
  version: number,
  path: string,
): Promise<Change> {
  const { workflowId, name } = written;
  const { content, createdBy, createdAt } = parseInput(versionFileSchema, readJson(path));
  const key = versionKey(written, version);
  const stored = await service.store.records.get(key);
  if (stored?.content === content) return {};
  if (stored) {
    throw unreadable(
      `The database has another version ${version} of this artifact, so neither this one nor a later one was imported.`,
    );
  }

  const { firstUse } = await openWorkflow(service, workflowId);
  const { artifact } = await loadArtifact(service, workflowId, name);
  const reached = (mark: 'approvedVersion' | 'reviewedVersion'): number | undefined =>
    written[mark] === version ? version : artifact[mark];
  const records = [
    nextRevision(artifact, {
      version,
      approvedVersion: reached('approvedVersion'),
      reviewedVersion: reached('reviewedVersion'),
    }),
    { ...key, revision: 1, content, createdBy, createdAt: iso(createdAt) },
  ];
  const detail = { artifact: name, version };
  const event = eventOf('artifact.stored', workflowId, createdAt, { id: createdBy }, detail);
  return combine([firstUse, { records, events: [event] }]);
}
