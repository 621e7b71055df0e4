import type { Handraise } from '../../client/handraise.ts';
import { choose, say } from '../../client/humans/prompts.ts';
import { sleep } from '../../client/timers.ts';
import { type Feedback, OPEN_STATUSES } from '../../core/feedback/schema.ts';
import { SECOND } from '../../core/time.ts';
import { markOf } from '../../runner/people.ts';
import { describe } from '../client/describe.ts';
import { actionsOn, attempt } from '../client/inbox-actions.ts';

/** Puts the run's cards, and its agents' own questions, to the terminal. Resolves on Esc. */
export async function askInTerminal(
  person: Handraise,
  workflowId: string,
  signal: AbortSignal,
): Promise<void> {
  let shown: string | undefined;
  for await (const item of openItems(person, workflowId, signal)) {
    if (item.id !== shown) say(await describe(person, item));
    shown = item.id;
    const message = `${item.id} (Esc stops the run, and leaves this open)`;
    const action = await choose(message, actionsOn(person, item), signal);
    if (!action) return;
    await attempt(action);
  }
}

/** With no Slack and no terminal, an agent that asks would wait until its time is up. */
export async function turnQuestionsAway(
  client: Handraise,
  workflowId: string,
  signal: AbortSignal,
): Promise<void> {
  for await (const item of openItems(client, workflowId, signal)) {
    if (markOf(item)) continue;
    const note = 'Nobody is watching this run. Decide for yourself, and say what you assumed.';
    await client.feedback.batch({ ids: [item.id], action: 'withdraw', note }, { signal });
  }
}

/** The newest open item, whenever there is one. */
async function* openItems(
  { feedback }: Handraise,
  workflowId: string,
  signal: AbortSignal,
): AsyncGenerator<Feedback> {
  for (;;) {
    await sleep(SECOND / 2, signal);
    const { items } = await feedback.list({ workflowId, status: OPEN_STATUSES, limit: 1, signal });
    yield* items;
  }
}
