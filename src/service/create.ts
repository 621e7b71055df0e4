import type { Actor } from '../core/access.ts';
import type { Guard } from '../core/change.ts';
import { invalid, Refusal } from '../core/errors.ts';
import { completeAsk, createItem } from '../core/feedback/create.ts';
import { feedbackId } from '../core/feedback/id.ts';
import type { Item } from '../core/feedback/item.ts';
import type { NewFeedback } from '../core/feedback/requests.ts';
import type { Feedback, Priority } from '../core/feedback/schema.ts';
import { count } from '../core/input/fields.ts';
import { type Caller, fingerprintOf, runOnce } from './idempotency.ts';
import { loadItem } from './items.ts';
import { handOver } from './read.ts';
import type { Service } from './service.ts';

/** `created` is false for a repeat, which gets the item that the first request made. */
export async function createFeedback(
  service: Service,
  caller: Caller,
  { idempotencyKey = caller.idempotencyKey, ...request }: NewFeedback,
): Promise<{ item: Feedback; created: boolean }> {
  const { actor } = caller;
  const { store, policy, outlet } = service;
  if (caller.idempotencyKey !== undefined && caller.idempotencyKey !== idempotencyKey) {
    throw invalid({ path: 'idempotencyKey', message: 'It differs from the header. Send one.' });
  }

  const { item, created } = await runOnce<{ item: Item; created: boolean }>(
    service,
    { actor, idempotencyKey },
    {
      request: ['create', request],
      subject: ({ item }) => item.id,
      replay: async (id) => ({ item: await loadItem(service, id, actor), created: false }),
      async decide() {
        const ask = completeAsk(request, actor, policy);
        const fingerprint = fingerprintOf([ask]);
        const guards: Guard[] = [];
        if (idempotencyKey === undefined) {
          const twin = await store.feedback.openTwin(actor.id, fingerprint);
          if (twin) return { item: twin, created: false, change: {} };
          guards.push({ kind: 'no-open-twin', createdBy: actor.id, fingerprint });
        }
        guards.push(...(await requireRoom(service, actor, ask.priority)));

        const id = feedbackId(await store.feedback.reserveNumber());
        const now = service.clock();
        const { item, change } = createItem(ask, {
          id,
          actor,
          fingerprint,
          outlet,
          policy,
          now,
        }).finish();
        return { item, created: true, change: { ...change, guards } };
      },
    },
  );
  return { item: await handOver(service, actor, item), created };
}

/** Counted per priority, so that a pile of ideas never keeps a blocker out. */
async function requireRoom(service: Service, actor: Actor, priority: Priority): Promise<Guard[]> {
  const { maxOpen } = service.limits;
  if (maxOpen === 0) return [];
  if ((await service.store.feedback.countOpen(actor.id, priority)) >= maxOpen) {
    const message = `This key has reached its limit of ${count(maxOpen)} open ${priority} items (HANDRAISE_MAX_OPEN). Withdraw some, or wait for answers.`;
    throw new Refusal('too_many_open', message, { retryAfter: 60 });
  }
  return [{ kind: 'room', createdBy: actor.id, priority, maxOpen }];
}
