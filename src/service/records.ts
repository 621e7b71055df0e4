import { type Actor, canSee } from '../core/access.ts';
import type { Change } from '../core/change.ts';
import { Refusal } from '../core/errors.ts';
import type { Item } from '../core/feedback/item.ts';
import type { WorkflowRecord } from '../core/records.ts';
import { newTask, type Task } from '../core/task/task.ts';
import {
  type Artifact,
  type ArtifactVersion,
  newArtifact,
  versionKey,
} from '../core/workflow/artifact.ts';
import { newWorkflow, type Workflow } from '../core/workflow/workflow.ts';
import type { Service } from './service.ts';

/** A record as it is stored or, before its first use, as it would be. */
interface Opened<Record> {
  record: Record;
  /** Stores it, and its workflow, if they are not there yet. */
  firstUse: Change;
}

/** Outside a key's scope, a workflow does not exist. */
export function requireVisible(actor: Actor, workflowId: string): void {
  if (!canSee(actor, workflowId)) throw noSuch('workflow', workflowId);
}

export function noSuch(what: string, name: string): Refusal {
  return new Refusal('not_found', `There is no ${what} "${name}". One exists from its first use.`);
}

export async function openWorkflow(
  { store, clock }: Service,
  workflowId: string,
): Promise<Opened<Workflow>> {
  return opened(await store.records.get({ kind: 'workflow', workflowId, name: '' }), () =>
    newWorkflow(workflowId, clock()),
  );
}

export async function openTask(
  service: Service,
  workflowId: string,
  name: string,
): Promise<Opened<Task>> {
  const workflow = await openWorkflow(service, workflowId);
  const stored = await service.store.records.get({ kind: 'task', workflowId, name });
  return opened(stored, () => newTask(workflow.record, name), workflow.firstUse);
}

export async function loadArtifact(
  { store }: Service,
  workflowId: string,
  name: string,
): Promise<{ artifact: Artifact; latest?: ArtifactVersion }> {
  const artifact = await store.records.get({ kind: 'artifact', workflowId, name });
  if (!artifact) return { artifact: newArtifact(workflowId, name) };
  return { artifact, latest: await store.records.get(versionKey(artifact, artifact.version)) };
}

export async function loadHolders({ store }: Service, workflowId: string): Promise<Item[]> {
  const { blockedBy } = await store.feedback.gate(workflowId);
  const items = await Promise.all(blockedBy.map((id) => store.feedback.get(id)));
  return items.filter((item) => item !== undefined);
}

/** The record as `change` leaves it. */
export function after<Record extends WorkflowRecord>(change: Change, record: Record): Record {
  const written = change.records?.findLast(
    ({ kind, name }) => kind === record.kind && name === record.name,
  );
  return (written as Record | undefined) ?? record;
}

function opened<Record extends WorkflowRecord>(
  stored: Record | undefined,
  make: () => Record,
  parent: Change = {},
): Opened<Record> {
  const record = stored ?? make();
  return { record, firstUse: stored ? parent : { records: [...(parent.records ?? []), record] } };
}
