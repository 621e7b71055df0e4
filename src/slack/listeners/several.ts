import type { ModalView } from '@slack/types';
import type { Actor } from '../../core/access.ts';
import { Refusal } from '../../core/errors.ts';
import { isOpen, type Item } from '../../core/feedback/item.ts';
import { actOnMany } from '../../service/batch.ts';
import { Viewer } from '../audience.ts';
import type { SlackContext } from '../context.ts';
import type { Origin } from '../views/form.ts';
import { refusalsModal, severalModal, type SweepingAction } from '../views/several.ts';
import { itemOf } from './payloads.ts';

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

export function offerSeveral(action: SweepingAction, items: Item[], origin: Origin): ModalView {
  const offered = items.filter(
    (item) => isOpen(item) && (action === 'dismiss' || !item.claimedUntil),
  );
  if (offered.length === 0) throw new Refusal('invalid', `None of these is left to ${action}.`);
  return severalModal(action, offered, origin);
}

/** Returns what to show if any was refused. */
export async function actOnSeveral(
  { service }: SlackContext,
  actor: Actor,
  action: SweepingAction,
  items: Item[],
): Promise<ModalView | undefined> {
  const { results } = await actOnMany(
    service,
    { actor },
    { action, ids: items.map(({ id }) => id) },
  );
  return results.every(({ ok }) => ok) ? undefined : refusalsModal(action, results);
}
