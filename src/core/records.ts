import type { Run, RunStep } from './run/run.ts';
import type { Task } from './task/task.ts';
import type { Artifact, ArtifactVersion } from './workflow/artifact.ts';
import type { Workflow } from './workflow/workflow.ts';

/** What a workflow owns besides its items. Each is read and written whole, by its name. */
export type WorkflowRecord = Workflow | Task | Artifact | ArtifactVersion | Run | RunStep;

export type RecordKind = WorkflowRecord['kind'];
export type RecordOf<Kind extends RecordKind> = Extract<WorkflowRecord, { kind: Kind }>;

export interface RecordKey<Kind extends string = RecordKind> {
  kind: Kind;
  workflowId: string;
  /** Empty for the workflow itself. */
  name: string;
}

export interface Stored<Kind extends string> extends RecordKey<Kind> {
  /** 0 until it is first changed, whether or not it has a row yet. */
  revision: number;
}

export function nextRevision<Record extends WorkflowRecord>(
  record: Record,
  fields: Partial<Record>,
): Record {
  return { ...record, ...fields, revision: record.revision + 1 };
}
