import { randomUUID } from 'node:crypto';
import { refuse } from '../refusal.ts';

interface Terms {
  lifetime: number;
  uses: number;
  errors: { unknown: string; expired: string; spent: string };
}

/** Short-lived permissions that come with an interaction: triggers and response URLs. */
export class Tickets<T> {
  readonly #issued = new Map<string, { grant: T; at: number; used: number }>();

  constructor(
    private readonly now: () => number,
    private readonly terms: Terms,
  ) {}

  issue(grant: T): string {
    const id = randomUUID();
    this.#issued.set(id, { grant, at: this.now(), used: 0 });
    return id;
  }

  redeem(id: string): T {
    const { lifetime, uses, errors } = this.terms;
    const ticket = this.#issued.get(id) ?? refuse(errors.unknown);
    if (ticket.used >= uses) refuse(errors.spent);
    if (this.now() - ticket.at > lifetime) refuse(errors.expired);
    ticket.used += 1;
    return ticket.grant;
  }
}
