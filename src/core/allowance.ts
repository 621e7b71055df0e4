/** A token bucket, kept as the one time at which it will be full again. */
export class Allowance {
  #fullAt = 0;

  /** One use every `interval` milliseconds, of which `burst` can be saved up. */
  constructor(
    readonly interval: number,
    readonly burst: number,
  ) {}

  /** Milliseconds until the next use is allowed. */
  waitAt(now: number): number {
    return Math.max(0, this.#fullAt - (this.burst - 1) * this.interval - now);
  }

  spend(now: number): void {
    this.#fullAt = Math.max(this.#fullAt, now) + this.interval;
  }

  /** Allows nothing before `time`, and no burst just after it. */
  pauseUntil(time: number): void {
    this.#fullAt = Math.max(this.#fullAt, time + (this.burst - 1) * this.interval);
  }
}
