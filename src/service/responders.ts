import type { Actor } from '../core/access.ts';
import type { Item } from '../core/feedback/item.ts';
import { union } from '../core/policy/ping.ts';
import { mayRespond } from '../core/policy/responders.ts';
import { isGroup } from '../core/policy/slack-ids.ts';
import { reviseItem } from './items.ts';
import type { Service } from './service.ts';

/** The actor, with what the items' routes need to know about their groups. */
export async function withGroups(service: Service, actor: Actor, ...items: Item[]): Promise<Actor> {
  if (actor.kind !== 'slack' || items.every((item) => mayRespond(item, actor))) return actor;
  const listed = union(...items.map((item) => item.tracking.route?.responders)).filter(isGroup);
  const members = await Promise.all(
    listed.map((group) => service.membersOf(group).catch(() => undefined)),
  );
  const groups = listed.filter((_, index) => members[index]?.includes(actor.id));
  return { ...actor, groups, groupsUnknown: members.includes(undefined) };
}

export async function recordDenial(service: Service, actor: Actor, id: string): Promise<void> {
  service.log.warn({ item: id, actor: actor.id }, 'Someone who may not answer an item tried to.');
  await reviseItem(service, id, (draft) => draft.log('feedback.access_denied', actor));
}
