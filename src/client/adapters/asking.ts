import { stringify } from 'safe-stable-stringify';
import { type AskOptions, Handraise } from '../handraise.ts';
import type { NewFeedback } from '../resources/feedback.ts';
import { type Answered, type AskResult, commentIn, resultOf } from '../result.ts';
import { stopWaiting } from '../withdrawing.ts';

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
    const closed = await stopWaiting(client, result.item.id);
    return !closed || closed.dismissal?.reason === 'withdrawn' ? result : resultOf(closed);
  } catch (error) {
    if (id || signal?.aborted) await stopWaiting(client, id ?? body);
    throw error;
  }
}

/** An idempotency key that is the same whenever `parts` are. */
export async function keyFrom(...parts: unknown[]): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(stringify(parts)));
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}

/** What they chose and what they wrote, as one text for a model. */
export function wholeAnswer({ choices, item }: Answered): string {
  return [choices.join(', '), commentIn(item.response)].filter(Boolean).join(': ');
}

/** Tells a model why there is no answer, so that it does not take silence for a decision. */
export function whyUnanswered({ item: { dismissal } }: AskResult): string {
  if (dismissal?.reason !== 'human') return 'Nobody answered in time.';
  return `A person dismissed the request without answering. ${dismissal.note ?? ''}`.trim();
}
