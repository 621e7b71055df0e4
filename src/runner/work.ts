import { SetupError } from '../core/errors.ts';
import { cut, listed } from '../core/markdown.ts';
import { callsIn } from '../core/run/history.ts';
import { MAX_DIFF, type Step } from '../core/run/schema.ts';
import { AgentFailure } from './answer.ts';
import { stageNamed } from './definition.ts';
import type { Call, Turn } from './next.ts';
import { planText, TASKS_ARTIFACT } from './plan.ts';
import { promptFor } from './prompt.ts';
import { documentsFor, latestDraft, tasksOf } from './recorded.ts';
import { faultsIn } from './rules.ts';
import type { Session } from './session.ts';
import { type Result, resultOf } from './verdicts.ts';
import { unless } from './workflow.ts';
import { DIFF } from './workspace.ts';

/** Has an agent do its part. A crash, a timeout or an unreadable answer is a result too. */
export async function callAgent(session: Session, call: Call): Promise<Result> {
  const { id, client, ledger, definition, inheritance, workspace } = session;
  const { steps, signal } = ledger;
  const { stage, role, iteration } = call;
  const isWorker = role === stage.worker?.role;
  const place = { stage: stage.name, iteration, role };

  await ledger.report({ status: 'running', current: place });
  if (isWorker) await requireFiles(session, call);
  const idempotencyKey = ledger.keyFor('round', stage.name, iteration);
  const round = isWorker
    ? await client.tasks.iterate(id, stage.name, { role }, { idempotencyKey, signal })
    : undefined;
  const given = steps.flatMap((step) => (step.stage === stage.name && step.corrections) || []);
  const task = given.length > 0 ? await client.tasks.get(id, stage.name, { signal }) : undefined;
  const prompt = promptFor(call, {
    definition,
    steps,
    inheritance,
    input: ledger.started.input,
    brief: round?.brief,
    standing: task?.corrections.filter(({ number }) => given.includes(number)) ?? [],
  });

  session.tell({ type: 'calling', place, call: callsIn(steps) + 1 });
  try {
    const assignment = { ...place, workflowId: id, signal };
    const output = await session.team.call(prompt, assignment, session.env);
    const result = resultOf(definition, call, output, tasksOf(steps, inheritance));
    if (!round) return result;
    const diff = await workspace.diffSince(steps[0]?.snapshot);
    const corrections = round.corrections.map(({ number }) => number);
    return { ...result, corrections, diff: diff && cut(diff, MAX_DIFF) };
  } catch (error) {
    if (!(error instanceof AgentFailure)) throw error;
    return { verdict: 'error', feedback: error.message };
  }
}

/** Applies the stage's rules. In a stage without a worker, the report is the artifact. */
export async function verify(session: Session, turn: Turn): Promise<Result> {
  const { definition, inheritance, workspace } = session;
  const { steps } = session.ledger;
  const { stage } = turn;
  if (!stage.worker) await requireFiles(session, turn);
  const faults = [
    ...faultsIn(stage.rules ?? {}, {
      work: latestDraft(stage, steps)?.work ?? '',
      tasks: tasksOf(steps, inheritance) ?? [],
      documents: documentsFor(definition, stage, steps, inheritance),
    }),
    ...(await workspace.missing(stage.files)),
  ];
  const feedback = faults.length > 0 ? listed('These rules are broken:', faults) : undefined;
  if (stage.worker) return { verdict: feedback ? 'fail' : 'pass', feedback };
  if (feedback) return { verdict: 'replan', target: stage.backTo, feedback, work: feedback };
  const applied = [...Object.keys(stage.rules ?? {}), ...(stage.files ?? [])];
  return { verdict: 'pass', work: listed('These rules hold:', applied) };
}

/** What follows from a recorded step. All of it can be repeated, as it is after a crash. */
export async function publish(session: Session, step: Step): Promise<void> {
  const { id, client, ledger, workspace } = session;
  const options = { signal: ledger.signal };
  const { name, artifact, result } = stageNamed(session.definition, step.stage);

  if (step.work) await workspace.save(artifact, step.work);
  if (step.diff) await workspace.save(DIFF, `${step.diff}\n`);
  // The service has stored a person's edit already, as the approved version.
  if (step.work && step.role !== 'person') {
    await client.artifacts.put(id, artifact, { content: step.work }, options);
  }
  if (step.tasks && result === 'task_updates') {
    await workspace.save(TASKS_ARTIFACT, planText(step.tasks));
    await client.artifacts.put(id, TASKS_ARTIFACT, { content: planText(step.tasks) }, options);
  }
  for (const number of step.corrections ?? []) {
    const how = `The ${step.role} reworked ${artifact} with it in iteration ${step.iteration}.`;
    await client.tasks.address(id, name, { number, how }, options).catch(unless('superseded'));
  }
}

async function requireFiles({ workspace }: Session, { stage }: Turn): Promise<void> {
  const missing = await workspace.missing(stage.needsFiles);
  if (missing.length === 0) return;
  throw new SetupError(
    `The stage ${stage.name} cannot begin. ${missing.join(' ')} Add the files, or go back with --from STAGE.`,
  );
}
