import { acknowledge } from '../core/feedback/claim.ts';
import { dismiss, withdraw } from '../core/feedback/close.ts';
import { feedbackNumber } from '../core/feedback/id.ts';
import type { Item } from '../core/feedback/item.ts';
import { addNote } from '../core/feedback/notes.ts';
import type { Answer, Claim, Closing, NewNote } from '../core/feedback/requests.ts';
import { respond } from '../core/feedback/respond.ts';
import type { Feedback } from '../core/feedback/schema.ts';
import { type Caller, runOnce } from './idempotency.ts';
import { decideOn, loadItem, type Rule } from './items.ts';
import { handOver } from './read.ts';
import type { Service } from './service.ts';

export type Action<Input> = (
  service: Service,
  caller: Caller,
  id: string,
  input: Input,
) => Promise<Feedback>;

export const respondToFeedback: Action<Answer> = (service, caller, id, answer) =>
  act(service, caller, id, ['respond', answer], (draft) => respond(draft, caller.actor, answer));

export const acknowledgeFeedback: Action<Claim> = (service, caller, id, claim) =>
  act(service, caller, id, ['acknowledge', claim], (draft) =>
    acknowledge(draft, caller.actor, claim, service.policy),
  );

export const dismissFeedback: Action<Closing> = (service, caller, id, closing) =>
  act(service, caller, id, ['dismiss', closing], (draft) => dismiss(draft, caller.actor, closing));

export const withdrawFeedback: Action<Closing> = (service, caller, id, closing) =>
  act(service, caller, id, ['withdraw', closing], (draft) =>
    withdraw(draft, caller.actor, closing),
  );

export const noteOnFeedback: Action<NewNote> = (service, caller, id, note) =>
  act(service, caller, id, ['note', note], (draft) => addNote(draft, caller.actor, note));

/** Applies a rule to an item on a caller's account. `request` is what a replay must match. */
export async function act(
  service: Service,
  caller: Caller,
  id: string,
  request: unknown[],
  rule: Rule,
): Promise<Feedback> {
  const load = (): Promise<Item> => loadItem(service, id, caller.actor);
  const { item } = await runOnce<{ item: Item }>(service, caller, {
    request: [feedbackNumber(id), ...request],
    subject: ({ item }) => item.id,
    replay: async () => ({ item: await load() }),
    decide: async () => decideOn(service, await load(), rule),
  });
  return handOver(service, caller.actor, item);
}
