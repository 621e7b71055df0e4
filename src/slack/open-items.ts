import { setImmediate } from 'node:timers/promises';
import { isOpen, type Item, type Tracking } from '../core/feedback/item.ts';
import { OPEN_STATUSES } from '../core/feedback/schema.ts';
import { pagesOf } from '../service/items.ts';
import type { Service } from '../service/service.ts';

/** Enough of an item to say who sees it, whose it is, and where it stands in a list. */
export interface Listing extends Pick<
  Item,
  'id' | 'createdAt' | 'priority' | 'assignee' | 'acknowledgedBy' | 'claimedUntil'
> {
  tracking: Pick<Tracking, 'card' | 'route' | 'sandbox'>;
}

/**
 * A listing of every open item, since the store can neither filter by who sees an item nor by whose
 * it is. The items are read once; after that, only those that the event log names.
 */
export class OpenItems {
  readonly #listings = new Map<string, Listing>();
  #lastEvent = -Infinity;
  #reading: Promise<unknown> = Promise.resolve();

  constructor(private readonly service: Service) {}

  list(): Promise<Listing[]> {
    const read = (): Promise<Listing[]> => this.#read();
    // One after another, or an older state of an item could be noted last.
    return (this.#reading = this.#reading.then(read, read));
  }

  async #read(): Promise<Listing[]> {
    const newest = await this.service.store.events.lastId();
    const isFarBehind = newest - this.#lastEvent > this.#listings.size;
    if (isFarBehind) {
      this.#lastEvent = -Infinity;
      this.#listings.clear();
    }
    const pages = isFarBehind
      ? pagesOf(this.service, { status: [...OPEN_STATUSES] })
      : this.#changedUpTo(newest);
    for await (const page of pages) {
      for (const item of page) this.#note(item);
      // A long backlog must not hold up other people's clicks.
      await setImmediate();
    }
    this.#lastEvent = newest;
    return [...this.#listings.values()];
  }

  async *#changedUpTo(newest: number): AsyncGenerator<Item[]> {
    const { events, feedback } = this.service.store;
    for (let cursor = this.#lastEvent; cursor < newest;) {
      const page = await events.list({ cursor, limit: 200 }, undefined);
      const ids = new Set(page.flatMap(({ feedbackId }) => feedbackId ?? []));
      const items = await Promise.all([...ids].map((id) => feedback.get(id)));
      yield items.filter((item) => item !== undefined);
      cursor = page.at(-1)?.id ?? newest;
    }
  }

  #note(item: Item): void {
    const { id, createdAt, priority, assignee, acknowledgedBy, claimedUntil } = item;
    const { card, route, sandbox } = item.tracking;
    const tracking = { card, route, sandbox };
    const listing = { id, createdAt, priority, assignee, acknowledgedBy, claimedUntil, tracking };
    if (isOpen(item)) this.#listings.set(id, listing);
    else this.#listings.delete(id);
  }
}
