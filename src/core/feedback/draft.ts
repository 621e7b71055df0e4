import type { Actor } from '../access.ts';
import type { Change } from '../change.ts';
import { eventOf, type NewEvent } from '../events.ts';
import { jobFor, type NewJob, type Work } from '../jobs.ts';
import { merge } from '../merge.ts';
import { iso } from '../time.ts';
import type { Item, Tracking } from './item.ts';
import type { Feedback } from './schema.ts';

/**
 * An item's next revision, as rules build it up. Rules take a draft so that they compose: a reply
 * that is both a note and a claim is still one revision, committed whole.
 */
export class Draft {
  readonly #before: Item | undefined;
  readonly #events: NewEvent[] = [];
  readonly #jobs: NewJob[] = [];
  #item: Item;

  constructor(
    item: Item,
    readonly now: number,
  ) {
    this.#item = item;
    this.#before = item.tracking.revision === 0 ? undefined : item;
  }

  get item(): Item {
    return this.#item;
  }

  /** Changes what readers see. */
  set(fields: Partial<Feedback>): this {
    const version = (this.#before?.version ?? 0) + 1;
    this.#item = merge(this.#item, merge(fields, { version, updatedAt: iso(this.now) }));
    return this;
  }

  /** Changes what only the service sees. */
  track(fields: Partial<Tracking>): this {
    this.#item = merge(this.#item, { tracking: merge(this.#item.tracking, fields) });
    return this;
  }

  log(type: NewEvent['type'], actor?: Actor, detail?: NewEvent['detail']): this {
    const { workflowId, id: feedbackId } = this.#item;
    this.#events.push({ feedbackId, ...eventOf(type, workflowId, this.now, actor, detail) });
    return this;
  }

  queue(work: Work, subject?: string | number): this {
    this.#jobs.push(jobFor(this.#item, work, subject));
    return this;
  }

  /** A card that is still to be posted needs no job: it will show the state of that moment. */
  redraw(): this {
    const { id: feedbackId, tracking } = this.#item;
    return tracking.card ? this.queue({ kind: 'update-card', feedbackId }) : this;
  }

  /** The change, and the item as it is once that is committed. */
  finish(): { item: Item; change: Change } {
    const changed = this.#item !== this.#before;
    if (changed) this.track({ revision: (this.#before?.tracking.revision ?? 0) + 1 });
    const item = this.#item;
    return {
      item,
      change: { items: changed ? [item] : [], events: this.#events, jobs: this.#jobs },
    };
  }
}
