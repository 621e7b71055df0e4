import { setImmediate } from 'node:timers/promises';
import { isOpen, type Item } from '../core/feedback/item.ts';
import { OPEN_STATUSES, PRIORITIES, type Priority } from '../core/feedback/schema.ts';
import { pagesOf } from '../service/items.ts';
import { Viewer } from './audience.ts';
import type { SlackContext } from './context.ts';
import { referenceTo } from './views/reference.ts';

export interface Entry {
  id: string;
  reference: string;
  priority: Priority;
  mine: boolean;
}

/** What is open, as one person may see it. */
export interface Backlog {
  /** Their own first, then the most urgent, then the longest waiting. */
  entries: Entry[];
  /** Some may be missing, since Slack could not say who may see them. */
  unsure: boolean;
}

export async function backlogOf(slack: SlackContext, user: string): Promise<Backlog> {
  const viewer = new Viewer(slack, user);
  const entries: Entry[] = [];
  for await (const page of pagesOf(slack.service, { status: [...OPEN_STATUSES] })) {
    for (const item of page) {
      if (!(await viewer.sees(item))) continue;
      const { id, priority } = item;
      entries.push({ id, reference: referenceTo(item), priority, mine: await viewer.owns(item) });
    }
    // A long backlog must not hold up other people's clicks.
    await setImmediate();
  }
  return { entries: entries.reverse().sort(byTurn), unsure: viewer.unsure };
}

function byTurn(one: Entry, other: Entry): number {
  const urgency = ({ priority }: Entry): number => PRIORITIES.indexOf(priority);
  return Number(other.mine) - Number(one.mine) || urgency(other) - urgency(one);
}

/** The entries' items, less those that closed meanwhile. */
export async function itemsOf({ service }: SlackContext, entries: Entry[]): Promise<Item[]> {
  const items = await Promise.all(entries.map(({ id }) => service.store.feedback.get(id)));
  return items.filter((item) => item !== undefined).filter(isOpen);
}
