import { stringify } from 'safe-stable-stringify';
import { SECOND } from '../../core/time.ts';
import { HandraiseError } from '../errors.ts';
import { type AskOptions, Handraise } from '../handraise.ts';
import type { NewFeedback } from '../resources/feedback.ts';
import { type Answered, type AskResult, resultOf } from '../result.ts';

type Shared =
  | 'timeout'
  | 'signal'
  | 'onNote'
  | 'onDeliveryFailed'
  | 'onUpdate'
  | 'type'
  | 'priority'
  | 'justification'
  | 'blocking'
  | 'workflowId'
  | 'taskId'
  | 'chainId'
  | 'createdByRole'
  | 'assignee'
  | 'deadline';

/** The options of `ask` that can hold for every question of a run. */
export interface AdapterOptions extends Pick<AskOptions, Shared> {
  /** Default: `new Handraise()`. */
  client?: Handraise;
}

const TIME_TO_WITHDRAW = 5 * SECOND;

/** Asks for a run that moves on when the wait ends, so that no card stays open with nobody behind it. */
export async function askOrWithdraw(
  question: NewFeedback,
  { client = new Handraise(), ...options }: AdapterOptions,
): Promise<AskResult> {
  const { timeout, signal, onNote, onDeliveryFailed, onUpdate, ...defaults } = options;
  signal?.throwIfAborted();
  const body = { ...defaults, ...question };
  body.idempotencyKey ??= crypto.randomUUID();
  let id: string | undefined;

  try {
    const result = await client.ask(body, {
      timeout,
      signal,
      onNote,
      onDeliveryFailed,
      onUpdate(item) {
        id = item.id;
        onUpdate?.(item);
      },
    });
    if (result.item.outcome !== 'waiting') return result;
    return (await withdraw(client, body, id)) ?? result;
  } catch (error) {
    if (id || signal?.aborted) await withdraw(client, body, id);
    throw error;
  }
}

/** Returns the outcome if a person was quicker, since that is what their card now shows. */
async function withdraw(
  { feedback }: Handraise,
  body: NewFeedback,
  id?: string,
): Promise<AskResult | undefined> {
  const briefly = { signal: AbortSignal.timeout(TIME_TO_WITHDRAW) };
  try {
    // A create that was cut off may have arrived. Its repeat gives the id.
    id ??= (await feedback.create(body, briefly)).id;
    await feedback.withdraw(id, { note: 'The agent stopped waiting.' }, briefly);
    return undefined;
  } catch (error) {
    const item = error instanceof HandraiseError ? error.problem?.item : undefined;
    return item && resultOf(item);
  }
}

/** An idempotency key that is the same whenever `parts` are. */
export async function keyFrom(...parts: unknown[]): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(stringify(parts)));
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}

/** What the person wrote, as opposed to what they chose. */
export function wordsIn({ item: { response }, choices }: Answered): string | undefined {
  return response?.content === choices.join(', ') ? undefined : response?.content;
}

/** What they chose and what they wrote, as one text for a model. */
export function wholeAnswer(result: Answered): string {
  return [result.choices.join(', '), wordsIn(result)].filter(Boolean).join(': ');
}

/** Tells a model why there is no answer, so that it does not take silence for a decision. */
export function whyUnanswered({ item: { dismissal } }: AskResult): string {
  if (dismissal?.reason !== 'human') return 'Nobody answered in time.';
  return `A person dismissed the request without answering. ${dismissal.note ?? ''}`.trim();
}
