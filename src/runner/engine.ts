import { SetupError } from '../core/errors.ts';
import { cut } from '../core/markdown.ts';
import type { Step } from '../core/run/schema.ts';
import { type Stage, stageNamed, stagesBefore } from './definition.ts';
import { type Enter, iterationsOf, type Next, nextStep } from './next.ts';
import { askPerson, cardsPosted, withdrawStaleCards } from './people.ts';
import { unapprovedBefore } from './recorded.ts';
import type { Session } from './session.ts';
import { callAgent, publish, verify } from './work.ts';
import { correctedStage, moveWorkflow, outlineWorkflow, unless } from './workflow.ts';

/** Takes the run as far as it goes: asks for the next step, performs it, and records the result. */
export async function drive(session: Session, from?: Stage): Promise<'finished' | 'aborted'> {
  await prepare(session, from);
  for (;;) {
    const next = await unlessCorrected(session, nextStep(session.definition, session.ledger.steps));
    if (next.do === 'abort') return 'aborted';
    if (next.do !== 'finish') await keep(session, await perform(session, next));
    else if (await completeTasks(session)) return 'finished';
  }
}

async function prepare(session: Session, from?: Stage): Promise<void> {
  const { id, definition, ledger } = session;
  const { steps, status } = ledger;
  const isOver = status === 'finished' || status === 'aborted';
  const stage = from ?? (isOver ? await correctedStage(session, definition.stages) : undefined);
  if (isOver && !stage) {
    const how = status === 'finished' ? 'has finished' : 'was aborted';
    throw new SetupError(`"${id}" ${how}. Write a correction for another round, or use --new.`);
  }
  const skipped = from && unapprovedBefore(definition, from, steps);
  if (skipped) {
    throw new SetupError(
      `The stage ${skipped.name} comes first, and no person has approved it. Use --from ${skipped.name}.`,
    );
  }

  await ledger.report({ status: 'running' });
  const last = steps.at(-1);
  if (!last) await outlineWorkflow(session);
  // Once a card is out this has been done, and doing it again could bury a person's edit.
  else if ((await cardsPosted(session)).length === 0) await publish(session, last);
  if (stage) await keep(session, await enter(session, { do: 'enter', stage }));
  await withdrawStaleCards(session);
}

/** Work with pending corrections goes back to its worker before anyone else gets it. */
async function unlessCorrected(session: Session, next: Next): Promise<Next> {
  const { definition, ledger } = session;
  const last = ledger.steps.at(-1);
  const isReview = next.do === 'ask' && next.about === 'review';
  const isLeaving = next.do === 'finish' || (next.do === 'enter' && !next.reason);
  if (!last || !(isReview || isLeaving)) return next;

  const current = stageNamed(definition, last.stage);
  const reached = [...stagesBefore(definition, current), current];
  const stage = await correctedStage(session, next.do === 'finish' ? definition.stages : reached);
  if (!stage || (isReview && (await cardsPosted(session)).length > 0)) return next;
  return { do: 'enter', stage };
}

async function perform(
  session: Session,
  next: Exclude<Next, { do: 'finish' | 'abort' }>,
): Promise<Step> {
  if (next.do === 'enter') return enter(session, next);
  const last = session.ledger.steps.at(-1);
  if (last?.verdict === 'entered') {
    const reason = cut(last.feedback ?? 'The stage is run again.', 2000);
    await moveWorkflow(session, next.stage, reason);
  }
  const turn = { stage: next.stage.name, iteration: next.iteration };
  switch (next.do) {
    case 'call':
      return { ...turn, role: next.role, ...(await callAgent(session, next)) };
    case 'verify':
      return { ...turn, role: 'rules', ...(await verify(session, next)) };
    case 'ask':
      return { ...turn, role: 'person', ...(await askPerson(session, next)) };
  }
}

async function enter({ ledger, workspace }: Session, { stage, reason }: Enter): Promise<Step> {
  return {
    stage: stage.name,
    iteration: iterationsOf(stage, ledger.steps),
    role: 'runner',
    verdict: 'entered',
    feedback: reason,
    snapshot: ledger.steps.length === 0 ? await workspace.snapshot() : undefined,
  };
}

async function keep(session: Session, step: Step): Promise<void> {
  const recorded = await session.ledger.record(step);
  session.tell({ type: 'step', step: recorded });
  await publish(session, recorded);
}

/** False if a correction arrived at the last moment. */
async function completeTasks({ id, client, ledger }: Session): Promise<boolean> {
  const worked = ledger.steps.filter(({ verdict }) => verdict === 'done').map(({ stage }) => stage);
  for (const name of new Set(worked)) {
    const completing = client.tasks.complete(id, name, { signal: ledger.signal });
    if (!(await completing.catch(unless('corrections_pending')))) return false;
  }
  return true;
}
