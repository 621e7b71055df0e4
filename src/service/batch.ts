import { requirePerson } from '../core/access.ts';
import { invalid, problemOf, Refusal } from '../core/errors.ts';
import type { Batch, BatchResult } from '../core/feedback/requests.ts';
import type { Feedback } from '../core/feedback/schema.ts';
import {
  acknowledgeFeedback,
  dismissFeedback,
  respondToFeedback,
  withdrawFeedback,
} from './actions.ts';
import { type Caller, runOnce } from './idempotency.ts';
import type { Service } from './service.ts';

/** Acts on each item alone: one that is refused does not stop the others. */
export async function actOnMany(
  service: Service,
  caller: Caller,
  batch: Batch,
): Promise<{ results: BatchResult[] }> {
  const { ids, action, response = {}, note } = batch;
  const { actor, idempotencyKey } = caller;
  if (action !== 'withdraw') requirePerson(actor, action);
  requireFittingFields(batch);

  // The batch's own record only catches a reused key; each item's record makes the replay safe.
  if (idempotencyKey) {
    await runOnce<object>(service, caller, {
      request: ['batch', batch],
      subject: () => '',
      replay: async () => ({}),
      decide: async () => ({ change: {} }),
    });
  }

  function actOn(id: string): Promise<Feedback> {
    // No caller's own key can hold a line break.
    const each = { actor, idempotencyKey: idempotencyKey && `${idempotencyKey}\n${id}` };
    switch (action) {
      case 'respond':
        return respondToFeedback(service, each, id, response);
      case 'acknowledge':
        return acknowledgeFeedback(service, each, id, {});
      case 'dismiss':
        return dismissFeedback(service, each, id, { note });
      case 'withdraw':
        return withdrawFeedback(service, each, id, { note });
    }
  }

  const results = ids.map(async (id): Promise<BatchResult> => {
    try {
      return { id, ok: true, item: await actOn(id) };
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'store_unavailable') throw error;
      return { id, ok: false, error: problemOf(error) };
    }
  });
  return { results: await Promise.all(results) };
}

/** Text that the action has no place for would be lost without a word. */
function requireFittingFields({ action, response, note }: Batch): void {
  if (action === 'respond' && !response) {
    throw invalid({ path: 'response', message: 'It is required to respond.' });
  }
  if (action !== 'respond' && response) {
    throw invalid({ path: 'response', message: 'Only respond takes it. Leave it out.' });
  }
  if (note && action !== 'dismiss' && action !== 'withdraw') {
    throw invalid({ path: 'note', message: 'Only dismiss and withdraw take it. Leave it out.' });
  }
}
