import { type Actor, requirePerson } from '../access.ts';
import { Refusal } from '../errors.ts';
import type { Item } from '../feedback/item.ts';

/** A person whom an item's route does not let act on it. */
export class NotAResponder extends Refusal {
  constructor(
    /** The message, without the list. */
    readonly reason: string,
    readonly responders: string[],
  ) {
    const list = responders.length > 0 ? ` Who may: ${responders.join(', ')}.` : '';
    super('forbidden', reason + list, { responders });
  }
}

export function mayRespond({ tracking: { route } }: Item, actor: Actor): boolean {
  if (actor.role === 'agent') return false;
  if (!route?.responders) return !actor.outsider;
  const names = actor.kind === 'key' ? [`key:${actor.id}`] : [actor.id, ...(actor.groups ?? [])];
  return route.responders.some((responder) => names.includes(responder));
}

/** The one check for answering, claiming, dismissing and handing on, by every road. */
export function requireResponder(item: Item, actor: Actor, action: string): void {
  requirePerson(actor, action);
  if (!mayRespond(item, actor)) throw notAResponder(item, actor, action);
}

export function notAResponder({ id, tracking }: Item, actor: Actor, action: string): NotAResponder {
  const responders = tracking.route?.responders ?? [];
  if (actor.outsider)
    return new NotAResponder(
      `People from another organisation cannot ${action} ${id}.`,
      responders,
    );
  const reason = actor.groupsUnknown
    ? `Slack could not say whether you are in a group that may ${action} ${id}. Try again shortly.`
    : `You are not among those who may ${action} ${id}.`;
  return new NotAResponder(reason, responders);
}
