import { HandraiseError } from '../client/errors.ts';
import type { Handraise } from '../client/handraise.ts';
import { SetupError } from '../core/errors.ts';
import type { Feedback } from '../core/feedback/schema.ts';
import type { Definition, Stage } from './definition.ts';
import { markOf, waitFor } from './people.ts';
import { readPlan, TASKS_ARTIFACT } from './plan.ts';
import type { Inheritance } from './recorded.ts';
import { Halt, type Session } from './session.ts';

// Keeps the service's workflow in step with the run.

export async function outlineWorkflow({ id, client, definition, ledger }: Session): Promise<void> {
  const options = { signal: ledger.signal };
  const stages = definition.stages.map(({ name }) => name);
  const inPipeline = stages.length > 1;
  if (inPipeline) {
    await client.workflows.goto(id, { stage: 0, reason: 'A new run begins.' }, options);
  }
  const outline = { title: definition.title, stages: inPipeline ? stages : undefined };
  await client.workflows.put(id, outline, options);
}

/** Moves the workflow to `stage`. Going forward, it waits at the gate. */
export async function moveWorkflow(session: Session, stage: Stage, reason: string): Promise<void> {
  const { id, client, definition, ledger } = session;
  if (definition.stages.length === 1) return;
  const options = { signal: ledger.signal };
  const target = definition.stages.indexOf(stage);

  for (;;) {
    const { stageIndex, blockedBy } = await client.workflows.get(id, options);
    if (stageIndex === target) return;
    if (stageIndex > target) {
      await client.workflows.goto(id, { stage: stage.name, reason }, options);
    } else if (blockedBy.length === 0) {
      await client.workflows.advance(id, { from: stageIndex }, options).catch(unless('blocked'));
    } else {
      const holders = await Promise.all(blockedBy.map((one) => client.feedback.get(one, options)));
      const holder = holders.find((item) => !isAboutToBeRedone(session, item, target));
      // The workflow catches up once a new version of that work is approved.
      if (!holder) return;
      if (holder.outcome !== 'waiting') {
        throw new Halt('dismissed', `${holder.id} holds the gate until a person releases it.`);
      }
      await ledger.report({ status: 'waiting', waitingFor: holder.id });
      await waitFor(session, holder);
    }
  }
}

/** A refused draft holds the gate, but must not keep the run from the stage that replaces it. */
function isAboutToBeRedone({ ledger }: Session, item: Feedback, target: number): boolean {
  const mark = markOf(item);
  if (!mark || item.outcome === 'waiting') return false;
  return mark.attempt < ledger.started.attempt || item.stageIndex >= target;
}

/** The first of `stages` whose worker has corrections to address. */
export async function correctedStage(
  { id, client, ledger }: Session,
  stages: Stage[],
): Promise<Stage | undefined> {
  const { items } = await client.tasks.list(id, { signal: ledger.signal });
  const corrected = items
    .filter(({ corrections }) => corrections.some(({ status }) => status === 'pending'))
    .map((task) => task.id);
  return stages.find(({ name, worker }) => worker && corrected.includes(name));
}

/** What the optional stages' artifacts were before this run. */
export async function inherit(
  client: Handraise,
  id: string,
  { follows, stages }: Definition,
  signal?: AbortSignal,
): Promise<Inheritance> {
  const documents = new Map<string, string>();
  if (!follows) return { documents };
  const read = (name: string, version?: 'approved'): Promise<{ content: string } | undefined> =>
    client.artifacts.get(id, name, { version, signal }).catch(unless('not_found'));

  for (const { artifact, review } of stages.filter(({ optional }) => optional)) {
    const stored = await read(artifact, review ? 'approved' : undefined);
    if (!stored) {
      throw new SetupError(
        `"${id}" has no accepted ${artifact} to change. Finish "handraise run --idea" first, or name its run with --id.`,
      );
    }
    documents.set(artifact, stored.content);
  }
  const plan = await read(TASKS_ARTIFACT);
  return { documents, tasks: plan && readPlan(plan.content) };
}

/** For a `catch` that expects one refusal, and no other. */
export function unless(code: HandraiseError['code']): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof HandraiseError && error.code === code) return undefined;
    throw error;
  };
}
