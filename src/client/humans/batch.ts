import { type HumanCallback, suggestionsIn } from './callback.ts';

/**
 * For runs that nobody watches: the first suggestion, or `''`. It stores nothing. A review always
 * gets `''`, since its first suggestion is likely to be an approval.
 */
export function batchHuman(): HumanCallback {
  return async (_question, context = {}) => {
    const isReview = context.type?.toLowerCase() === 'review' || 'artifact' in context;
    return isReview ? '' : (suggestionsIn(context)[0] ?? '');
  };
}
