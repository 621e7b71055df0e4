import { MINUTE } from '../../core/time.ts';

const MOST_MENTIONS_A_MINUTE = 5;

/** Notices a key whose cards would ping on-call again and again. */
export class FloodGuard {
  readonly #recent = new Map<string, number[]>();

  isFlooding(key: string, now: number): boolean {
    const recent = this.#recent.get(key) ?? [];
    return recent.filter((time) => now - time < MINUTE).length >= MOST_MENTIONS_A_MINUTE;
  }

  /** Cards that were kept quiet count too, so a flood stays quiet for as long as it lasts. */
  count(key: string, now: number): void {
    this.#recent.set(key, [...(this.#recent.get(key) ?? []), now].slice(-MOST_MENTIONS_A_MINUTE));
  }
}
