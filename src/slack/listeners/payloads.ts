import { z } from 'zod';
import type { Actor } from '../../core/access.ts';
import { Refusal } from '../../core/errors.ts';
import { feedbackId, feedbackNumber } from '../../core/feedback/id.ts';
import { type Item, optionsOf } from '../../core/feedback/item.ts';
import { Viewer } from '../audience.ts';
import type { SlackContext } from '../context.ts';
import type { Origin } from '../views/form.ts';
import { referenceIn, referenceTo } from '../views/reference.ts';

const choice = z.object({ value: z.string() });

/** A control's state, whatever its kind, as a list of values. */
export const valuesSchema = z
  .object({
    value: z.string().nullish(),
    selected_user: z.string().nullish(),
    selected_option: choice.nullish(),
    selected_options: z.array(choice).nullish(),
  })
  .transform(({ value, selected_user, selected_option, selected_options }) =>
    [
      value,
      selected_user,
      selected_option?.value,
      ...(selected_options ?? []).map((option) => option.value),
    ].filter((entry) => typeof entry === 'string'),
  );

/** By block, then by action. */
export const stateSchema = z.object({
  values: z.record(z.string(), z.record(z.string(), valuesSchema)),
});

export const userSchema = z.object({
  id: z.string(),
  name: z.string().optional(),
  username: z.string().optional(),
  team_id: z.string().optional(),
});

export function actorOf(
  { people }: SlackContext,
  user: z.output<typeof userSchema>,
): Promise<Actor> {
  return people.actor(user.id, { name: user.name ?? user.username, teamId: user.team_id });
}

/** The item that a control's block id, or a bare reference, names. */
export async function itemOf({ service }: SlackContext, blockId: string): Promise<Item> {
  const { id, reference } = referenceIn(blockId);
  const item = await service.store.feedback.get(id);
  if (item && referenceTo(item) === reference) return item;
  throw new Refusal('not_found', 'Handraise no longer has this item, so no agent waits for it.');
}

/** An item that is hidden from this person gets the same words as one that does not exist. */
export async function visibleItem(
  slack: SlackContext,
  user: string,
  number: number,
): Promise<Item> {
  const id = feedbackId(number);
  const viewer = new Viewer(slack, user);
  const item = await slack.service.store.feedback.get(id);
  if (item && (await viewer.sees(item))) return item;
  const message = viewer.unsure
    ? `Slack could not say whether you may see ${id}. Try again shortly.`
    : `There is no ${id} in the channels that you can read.`;
  throw new Refusal('not_found', message);
}

/** The item that a person acts on. A Home or a copy may outlast their right to see it. */
export async function itemFor(
  slack: SlackContext,
  user: string,
  origin: Origin,
  blockId: string,
): Promise<Item> {
  const item = await itemOf(slack, blockId);
  return origin.channel ? item : visibleItem(slack, user, feedbackNumber(item.id));
}

export function labelsAt(item: Item, indexes: string[]): string[] {
  return indexes.flatMap((index) => optionsOf(item)[Number(index)]?.label ?? []);
}
