const MINUTE = 60_000;
const POST_GAP = 1000;
const POST_BURST = 5;

/** Each `take…` counts a call and returns 0, or else returns the seconds to wait. */
export class RateLimits {
  readonly #recentCalls = new Map<string, number[]>();
  readonly #channelIdleAt = new Map<string, number>();

  constructor(private readonly now: () => number) {}

  takeCall(method: string, perMinute: number): number {
    const now = this.now();
    const recent = (this.#recentCalls.get(method) ?? []).filter((at) => at > now - MINUTE);
    if (recent.length >= perMinute) return Math.ceil((Math.min(...recent) + MINUTE - now) / 1000);
    this.#recentCalls.set(method, [...recent, now]);
    return 0;
  }

  takePost(channel: string): number {
    const now = this.now();
    const idleAt = Math.max(this.#channelIdleAt.get(channel) ?? now, now) + POST_GAP;
    const excess = idleAt - now - POST_BURST * POST_GAP;
    if (excess > 0) return Math.ceil(excess / 1000);
    this.#channelIdleAt.set(channel, idleAt);
    return 0;
  }
}
