import type { Feedback } from '../core/feedback/schema.ts';
import { SECOND } from '../core/time.ts';
import { HandraiseError } from './errors.ts';
import type { Handraise } from './handraise.ts';
import type { NewFeedback } from './resources/feedback.ts';

/**
 * Takes back a question whose answer nobody will read, by its id or by the request that asked it.
 * Returns the closed item, which is answered if a person was quicker, or nothing if it failed.
 */
export async function stopWaiting(
  { feedback }: Handraise,
  asked: string | NewFeedback,
): Promise<Feedback | undefined> {
  const briefly = { signal: AbortSignal.timeout(5 * SECOND) };
  try {
    // A create that was cut off may have arrived. Its repeat gives the id.
    const id = typeof asked === 'string' ? asked : (await feedback.create(asked, briefly)).id;
    return await feedback.withdraw(id, { note: 'The agent stopped waiting.' }, briefly);
  } catch (error) {
    return error instanceof HandraiseError ? error.problem?.item : undefined;
  }
}
