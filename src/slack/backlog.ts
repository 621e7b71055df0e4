import { feedbackNumber } from '../core/feedback/id.ts';
import { isOpen, type Item } from '../core/feedback/item.ts';
import { PRIORITIES } from '../core/feedback/schema.ts';
import { Viewer } from './audience.ts';
import type { SlackContext } from './context.ts';
import type { Listing } from './open-items.ts';

/** What is open, as one person may see it. */
export interface Backlog {
  /** Their own first, then the most urgent, then the longest waiting. */
  entries: Listing[];
  /** The ids of their own. */
  mine: Set<string>;
  /** Some may be missing, since Slack could not say who may see them. */
  unsure: boolean;
}

export async function backlogOf(slack: SlackContext, user: string): Promise<Backlog> {
  const viewer = new Viewer(slack, user);
  const own: Listing[] = [];
  const others: Listing[] = [];
  for (const listing of await slack.openItems.list()) {
    if (await viewer.sees(listing)) ((await viewer.owns(listing)) ? own : others).push(listing);
  }
  return {
    entries: [...own.sort(byTurn), ...others.sort(byTurn)],
    mine: new Set(own.map(({ id }) => id)),
    unsure: viewer.unsure,
  };
}

function byTurn(one: Listing, other: Listing): number {
  const urgency = ({ priority }: Listing): number => PRIORITIES.indexOf(priority);
  return urgency(other) - urgency(one) || feedbackNumber(one.id) - feedbackNumber(other.id);
}

/** The entries' items, less those that closed meanwhile. */
export async function itemsOf({ service }: SlackContext, entries: Listing[]): Promise<Item[]> {
  const items = await Promise.all(entries.map(({ id }) => service.store.feedback.get(id)));
  return items.filter((item) => item !== undefined).filter(isOpen);
}
