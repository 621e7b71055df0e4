import type { ModalView } from '@slack/types';
import type { Actor } from '../../core/access.ts';
import { Refusal } from '../../core/errors.ts';
import { isOpen, type Item } from '../../core/feedback/item.ts';
import { actOnMany } from '../../service/batch.ts';
import type { SlackContext } from '../context.ts';
import type { Origin } from '../views/form.ts';
import { refusalsModal, severalModal, type BulkAction } from '../views/several.ts';

export function offerSeveral(action: BulkAction, items: Item[], origin: Origin): ModalView {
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
  action: BulkAction,
  items: Item[],
): Promise<ModalView | undefined> {
  const { results } = await actOnMany(
    service,
    { actor },
    { action, ids: items.map(({ id }) => id) },
  );
  return results.every(({ ok }) => ok) ? undefined : refusalsModal(action, results);
}
