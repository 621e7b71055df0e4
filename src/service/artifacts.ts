import type { Actor } from '../core/access.ts';
import { combine } from '../core/change.ts';
import { Refusal } from '../core/errors.ts';
import { storeVersion, versionKey } from '../core/workflow/artifact.ts';
import type { ArtifactState } from '../core/workflow/schema.ts';
import { loadArtifact, noSuch, openWorkflow, requireVisible } from './records.ts';
import type { Service } from './service.ts';
import { transact } from './transact.ts';

interface ArtifactName {
  workflowId: string;
  name: string;
}

/** Storing what the latest version already holds makes no new one, so a retry is safe. */
export async function putArtifact(
  service: Service,
  actor: Actor,
  { workflowId, name }: ArtifactName,
  content: string,
): Promise<ArtifactState> {
  requireVisible(actor, workflowId);
  service.writes.spend(actor);
  const { version, approvedVersion } = await transact(service, async () => {
    const { firstUse } = await openWorkflow(service, workflowId);
    const { artifact, latest } = await loadArtifact(service, workflowId, name);
    const { version, change } = storeVersion(artifact, latest, {
      content,
      by: actor,
      now: service.clock(),
    });
    return {
      version,
      approvedVersion: artifact.approvedVersion,
      change: combine([firstUse, change]),
    };
  });
  return { name, content, version, approvedVersion };
}

/** `which` is a number or `approved`; by default, the latest version. */
export async function getArtifact(
  { store }: Service,
  actor: Actor,
  { workflowId, name }: ArtifactName,
  which?: string,
): Promise<ArtifactState> {
  requireVisible(actor, workflowId);
  const artifact = await store.records.get({ kind: 'artifact', workflowId, name });
  if (!artifact) throw noSuch('artifact', name);
  const { approvedVersion } = artifact;
  const version = which === 'approved' ? (approvedVersion ?? 0) : Number(which ?? artifact.version);
  const stored = await store.records.get(versionKey(artifact, version));
  if (stored?.erasedAt)
    throw new Refusal('erased', `Version ${version} of "${name}" was erased. Store another.`);
  if (stored) return { name, content: stored.content, version, approvedVersion };
  const missing = which === 'approved' ? 'approved version yet' : `version ${version}`;
  throw new Refusal('not_found', `"${name}" has no ${missing}. Its latest is ${artifact.version}.`);
}

export async function listArtifacts(
  { store }: Service,
  actor: Actor,
  workflowId: string,
): Promise<{ items: Omit<ArtifactState, 'content'>[] }> {
  requireVisible(actor, workflowId);
  const artifacts = await store.records.within('artifact', workflowId);
  return {
    items: artifacts.map(({ name, version, approvedVersion }) => ({
      name,
      version,
      approvedVersion,
    })),
  };
}
