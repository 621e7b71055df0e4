import type { PlannedTask, Step } from '../core/run/schema.ts';
import { type Definition, type Stage, stagesBefore } from './definition.ts';

// What the recorded steps say about the work.

/** What an earlier run left in the workflow. */
export interface Inheritance {
  documents: Map<string, string>;
  tasks?: PlannedTask[];
}

/** The step that has a stage's latest draft, or a person's edit of it. */
export function latestDraft(stage: Stage, steps: Step[]): Step | undefined {
  return steps.findLast((step) => step.stage === stage.name && step.work);
}

export function tasksOf(steps: Step[], inheritance: Inheritance): PlannedTask[] | undefined {
  return steps.findLast((step) => step.tasks)?.tasks ?? inheritance.tasks;
}

/** What `stage` builds on, by name. A stage is left only once its latest work is accepted. */
export function documentsFor(
  definition: Definition,
  stage: Stage,
  steps: Step[],
  inheritance: Inheritance,
): Map<string, string> {
  const documents = new Map(inheritance.documents);
  documents.delete(stage.artifact);
  for (const earlier of stagesBefore(definition, stage)) {
    const work = latestDraft(earlier, steps)?.work;
    if (work) documents.set(earlier.artifact, work);
  }
  return documents;
}

/** The first stage before `stage` that still needs a person's approval. */
export function unapprovedBefore(
  definition: Definition,
  stage: Stage,
  steps: Step[],
): Stage | undefined {
  return stagesBefore(definition, stage).find(({ name, review, optional }) => {
    const last = steps.findLast((step) => step.stage === name && step.verdict !== 'entered');
    if (!last) return review && !optional;
    return review && (!['approve', 'edit'].includes(last.verdict) || last.feedback);
  });
}
