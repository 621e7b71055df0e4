import { Refusal } from '../../core/errors.ts';
import { type Item, optionsOf } from '../../core/feedback/item.ts';
import { Viewer } from '../audience.ts';
import type { SlackContext } from '../context.ts';
import type { Origin } from '../views/form.ts';
import { referenceIn, referenceTo } from '../views/reference.ts';

/** The item that a control's block id, or a bare reference, names. */
async function itemOf({ service }: SlackContext, blockId: string): Promise<Item> {
  const { id, reference } = referenceIn(blockId);
  const item = await service.store.feedback.get(id);
  if (item && referenceTo(item) === reference) return item;
  throw new Refusal('not_found', 'Handraise no longer has this item, so no agent waits for it.');
}

/** An item that is hidden from this person gets the same words as one that does not exist. */
export async function visibleItem(slack: SlackContext, user: string, id: string): Promise<Item> {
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
  return origin.channel ? item : visibleItem(slack, user, item.id);
}

/** A Home may be hours old, so what it names is checked again. */
export async function stillVisible(
  slack: SlackContext,
  user: string,
  references: string[],
): Promise<Item[]> {
  const viewer = new Viewer(slack, user);
  const items = await Promise.all(references.map((reference) => itemOf(slack, reference)));
  const verdicts = await Promise.all(items.map((item) => viewer.sees(item)));
  return items.filter((_, index) => verdicts[index]);
}

export function labelsAt(item: Item, indexes: string[]): string[] {
  return indexes.flatMap((index) => optionsOf(item)[Number(index)]?.label ?? []);
}
