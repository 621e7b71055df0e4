import { undeliveredInWords } from '../client/waiting.ts';
import type { Feedback } from '../core/feedback/schema.ts';
import { AgentFailure } from './answer.ts';
import { ABORT, cardFor, TRY_AGAIN } from './cards.ts';
import type { Ask } from './next.ts';
import { tasksOf } from './recorded.ts';
import { Halt, type Session } from './session.ts';
import { dataIn, type Result } from './verdicts.ts';

/** Which attempt and step a card was posted for. Absent on an agent's own question. */
export function markOf({ context }: Feedback): { attempt: number; step: number } | undefined {
  return context?.metadata?.run as ReturnType<typeof markOf>;
}

/** The cards that were posted for the step that comes next, newest first. */
export async function cardsPosted(session: Session): Promise<Feedback[]> {
  return (await cardsOf(session)).filter((card) => isCurrent(session, card));
}

/** After `--new` or `--from`, nobody would read the answer to an earlier card. */
export async function withdrawStaleCards(session: Session): Promise<void> {
  const { client, ledger } = session;
  const stale = (await cardsOf(session)).filter(
    (card) => card.outcome === 'waiting' && !isCurrent(session, card),
  );
  if (stale.length === 0) return;
  const batch = { ids: stale.map(({ id }) => id), note: 'The run was restarted.' };
  await client.feedback.batch({ ...batch, action: 'withdraw' }, { signal: ledger.signal });
}

/** Posts the card, unless an earlier process did, and returns the person's answer. */
export async function askPerson(session: Session, ask: Ask): Promise<Result> {
  const { id: workflowId, client, ledger, definition } = session;
  const { stage, iteration } = ask;
  const card = cardFor(definition, ledger.steps, ask);
  const mark = { attempt: ledger.started.attempt, step: ledger.steps.length };
  const earlier = await cardsPosted(session);
  const usable = earlier.filter(({ artifact }) => artifact?.content === card.artifact?.content);
  // One that was dismissed is asked again, unless someone has answered it anyway.
  const item =
    usable.find(({ response }) => response) ??
    usable.find(({ outcome }) => outcome === 'waiting') ??
    (await client.feedback.create(
      {
        ...card,
        workflowId,
        taskId: stage.name,
        stageIndex: definition.stages.length > 1 ? definition.stages.indexOf(stage) : undefined,
        createdByRole: 'runner',
        metadata: { run: mark },
      },
      { idempotencyKey: ledger.keyFor('card', mark.step, earlier.length), signal: ledger.signal },
    ));

  const current = { stage: stage.name, iteration, role: 'person' } as const;
  await ledger.report({ status: 'waiting', current, waitingFor: item.id });
  const closed = await waitFor(session, item);
  if (!closed.response) {
    const how = closed.dismissal?.reason === 'human' ? 'dismissed' : closed.dismissal?.reason;
    throw new Halt('dismissed', `${item.id} was ${how}, so nothing is approved.`);
  }
  return { feedbackId: item.id, ...(await resultOf(session, ask, closed.response, item.id)) };
}

/** Returns the item once it is closed. */
export async function waitFor(session: Session, open: Feedback): Promise<Feedback> {
  if (open.outcome === 'waiting') session.tell({ type: 'waiting', item: open });
  const { item } = await session.client.wait(open.id, {
    timeout: session.timeout,
    signal: session.ledger.signal,
    onDeliveryFailed: (item) =>
      session.tell({ type: 'warning', message: undeliveredInWords(item) }),
  });
  if (item.outcome === 'waiting') throw new Halt('unanswered', `${item.id} has no answer yet.`);
  await session.ledger.report({ status: 'running' });
  return item;
}

async function resultOf(
  { id, client, ledger, definition, inheritance }: Session,
  { stage }: Ask,
  { decision, content, selectedOption, editedContent: work }: NonNullable<Feedback['response']>,
  feedbackId: string,
): Promise<Result> {
  if (!decision) {
    if (selectedOption === ABORT) return { verdict: 'reject' };
    return { verdict: 'retry', feedback: content === TRY_AGAIN ? undefined : content };
  }
  if (decision === 'changes') {
    const taskId = stage.worker ? stage.name : (stage.backTo ?? stage.name);
    const options = {
      idempotencyKey: ledger.keyFor('guidance', feedbackId),
      signal: ledger.signal,
    };
    await client.tasks.correct(id, taskId, { issue: content }, options);
  }
  if (work === undefined) return { verdict: decision };
  try {
    const data = dataIn(definition, stage, work, tasksOf(ledger.steps, inheritance));
    return { verdict: 'edit', work, ...data };
  } catch (error) {
    if (!(error instanceof AgentFailure)) throw error;
    const feedback = `A person edited your work. Keep their changes, and repair this: ${error.message}`;
    return { verdict: 'edit', work, feedback };
  }
}

async function cardsOf({ id, client, ledger }: Session): Promise<Feedback[]> {
  const cards = [];
  const type = ['review', 'blocker'] as const;
  for await (const item of client.feedback.all({ workflowId: id, type, signal: ledger.signal })) {
    if (markOf(item)) cards.push(item);
  }
  return cards;
}

function isCurrent({ ledger }: Session, card: Feedback): boolean {
  const mark = markOf(card);
  return mark?.attempt === ledger.started.attempt && mark.step === ledger.steps.length;
}
