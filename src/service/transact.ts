import { type Change, changesNothing } from '../core/change.ts';
import { Refusal } from '../core/errors.ts';
import type { Service } from './service.ts';
import { withAdvances } from './when-clear.ts';

/** A change, and whatever the caller should get once it is committed. */
export type Decision<Result> = Result & { change: Change };

// A commit is stale only because another one went through, so this is reached by a fault alone.
const MOST_ATTEMPTS = 1000;

/** Loads, decides and commits; when the state moved meanwhile, it does so again. */
export async function transact<Result>(
  service: Service,
  decide: () => Promise<Decision<Result>>,
): Promise<Result> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const decision = await decide();
    if (changesNothing(decision.change)) return decision;
    if (await service.store.commit(await withAdvances(service, decision.change))) return decision;
  }
  const message = 'Too many requests are changing the same thing. Try again shortly.';
  throw new Refusal('store_unavailable', message, { retryAfter: 1 });
}
