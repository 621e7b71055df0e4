import { type Actor, requirePerson } from '../access.ts';
import { type Change, combine } from '../change.ts';
import { eventOf } from '../events.ts';
import { Draft } from '../feedback/draft.ts';
import { isOpen, type Item } from '../feedback/item.ts';
import { requireResponder } from '../policy/responders.ts';
import { iso } from '../time.ts';
import type { Release } from './schema.ts';

/** A person frees the gate from closed items. Open ones are there to be answered or dismissed. */
export function release(
  workflowId: string,
  holders: Item[],
  actor: Actor,
  { reason }: Release,
  now: number,
): Change {
  requirePerson(actor, 'release a gate');
  const closed = holders.filter((item) => !isOpen(item));
  if (closed.length === 0) return {};
  for (const item of closed) requireResponder(item, actor, 'release');
  const event = eventOf('workflow.released', workflowId, now, actor, {
    reason,
    items: closed.map(({ id }) => id),
  });
  return combine([...closed.map((item) => letGo(item, now, actor)), { events: [event] }]);
}

export function letGo(item: Item, now: number, actor?: Actor): Change {
  return new Draft(item, now)
    .set({ releasedAt: iso(now) })
    .log('feedback.released', actor)
    .finish().change;
}
