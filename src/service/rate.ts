import type { Actor } from '../core/access.ts';
import { Allowance } from '../core/allowance.ts';
import { Refusal } from '../core/errors.ts';
import { type Clock, SECOND } from '../core/time.ts';

/** Limits each key's writes. Clicks in Slack are not limited. */
export class WriteLimiter {
  readonly #allowances = new Map<string, Allowance>();

  constructor(
    private readonly perSecond: number,
    private readonly clock: Clock,
  ) {}

  spend({ kind, id }: Actor): void {
    if (this.perSecond === 0 || kind !== 'key') return;
    const now = this.clock();
    const allowance =
      this.#allowances.get(id) ?? new Allowance(SECOND / this.perSecond, this.perSecond);
    this.#allowances.set(id, allowance);
    // Anything less is the rounding of a fractional interval.
    if (allowance.waitAt(now) > 0.01) {
      const message = `This key is over its limit of ${this.perSecond} writes a second (HANDRAISE_RATE). Try again shortly.`;
      throw new Refusal('rate_limited', message, { retryAfter: 1 });
    }
    allowance.spend(now);
  }
}
