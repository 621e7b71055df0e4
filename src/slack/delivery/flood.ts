import type { Item } from '../../core/feedback/item.ts';
import type { Job } from '../../core/jobs.ts';
import { MINUTE } from '../../core/time.ts';

const MOST_MENTIONS_A_MINUTE = 5;

/** Notices a key whose cards would ping on-call again and again. */
export class FloodGuard {
  readonly #recent = new Map<string, number[]>();
  readonly #sharedAt = new Map<string, number>();

  isFlooding(item: Item, now: number): boolean {
    const recent = this.#recent.get(sourceOf(item)) ?? [];
    return recent.filter((time) => now - time < MINUTE).length >= MOST_MENTIONS_A_MINUTE;
  }

  /** Cards that were kept quiet count too, so a flood stays quiet for as long as it lasts. */
  count(item: Item, now: number): void {
    const recent = this.#recent.get(sourceOf(item)) ?? [];
    this.#recent.set(sourceOf(item), [...recent, now].slice(-MOST_MENTIONS_A_MINUTE));
  }

  /** The sweep spaces a key's shared reminders a minute apart, but a queue can bunch them again. */
  waitBeforeSharing({ lane, owner }: Job, now: number): number {
    return Math.max(0, (this.#sharedAt.get(`${lane} ${owner}`) ?? -Infinity) + MINUTE - now);
  }

  countShared({ lane, owner }: Job, now: number): void {
    this.#sharedAt.set(`${lane} ${owner}`, now);
  }
}

/** Counted apart, so that a key's lesser items never silence its critical one. */
function sourceOf({ createdBy, priority }: Item): string {
  return `${priority === 'critical'} ${createdBy}`;
}
