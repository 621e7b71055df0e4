import type { Actor } from '../core/access.ts';
import { amend } from '../core/feedback/amend.ts';
import { acknowledge, snooze } from '../core/feedback/claim.ts';
import { dismiss, withdraw } from '../core/feedback/close.ts';
import type { Draft } from '../core/feedback/draft.ts';
import { feedbackNumber } from '../core/feedback/id.ts';
import type { Item } from '../core/feedback/item.ts';
import { addNote } from '../core/feedback/notes.ts';
import type { Amendment, Answer, Claim, Closing, NewNote } from '../core/feedback/requests.ts';
import { respond } from '../core/feedback/respond.ts';
import type { Feedback } from '../core/feedback/schema.ts';
import { NotAResponder } from '../core/policy/responders.ts';
import { type Caller, runOnce } from './idempotency.ts';
import { decideOn, loadItem } from './items.ts';
import { handOver } from './read.ts';
import { recordDenial, withGroups } from './responders.ts';
import type { Service } from './service.ts';

export type Action<Input> = (
  service: Service,
  caller: Caller,
  id: string,
  input: Input,
) => Promise<Feedback>;

export const respondToFeedback: Action<Answer> = (service, caller, id, answer) =>
  act(service, caller, id, ['respond', answer], (draft, actor) => respond(draft, actor, answer));

export const acknowledgeFeedback: Action<Claim> = (service, caller, id, claim) =>
  act(service, caller, id, ['acknowledge', claim], (draft, actor) =>
    acknowledge(draft, actor, claim, service.policy),
  );

export const snoozeFeedback: Action<number> = (service, caller, id, span) =>
  act(service, caller, id, ['snooze', span], (draft, actor) => snooze(draft, actor, span));

export const dismissFeedback: Action<Closing> = (service, caller, id, closing) =>
  act(service, caller, id, ['dismiss', closing], (draft, actor) => dismiss(draft, actor, closing));

export const withdrawFeedback: Action<Closing> = (service, caller, id, closing) =>
  act(service, caller, id, ['withdraw', closing], (draft, actor) =>
    withdraw(draft, actor, closing),
  );

export const noteOnFeedback: Action<NewNote> = (service, caller, id, note) =>
  act(service, caller, id, ['note', note], (draft, actor) => addNote(draft, actor, note));

export const amendFeedback: Action<Amendment> = (service, caller, id, amendment) =>
  act(service, caller, id, ['amend', amendment], (draft, actor) =>
    amend(draft, actor, amendment, service.policy),
  );

/** Applies a rule to an item on a caller's account. `request` is what a replay must match. */
export async function act(
  service: Service,
  caller: Caller,
  id: string,
  request: unknown[],
  rule: (draft: Draft, actor: Actor) => void,
): Promise<Feedback> {
  const load = (): Promise<Item> => loadItem(service, id, caller.actor);
  const { item } = await runOnce<{ item: Item }>(service, caller, {
    request: [feedbackNumber(id), ...request],
    subject: ({ item }) => item.id,
    replay: async () => ({ item: await load() }),
    async decide() {
      const item = await load();
      const actor = await withGroups(service, caller.actor, item);
      return decideOn(service, item, (draft) => rule(draft, actor));
    },
  }).catch(async (error) => {
    if (error instanceof NotAResponder) await recordDenial(service, caller.actor, id);
    throw error;
  });
  return handOver(service, caller.actor, item);
}
