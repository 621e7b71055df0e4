import { SECOND } from '../core/time.ts';
import type { Seat, Service } from '../service/service.ts';

/** Another replica takes over this long after the last renewal. */
const LEASE = 8 * SECOND;
const RENEW_AFTER = 2 * SECOND;

/** Whether this is the one server that sends and sweeps. All of them serve. */
export class Leadership {
  #until = 0;

  constructor(
    private readonly service: Service,
    private readonly seat: Seat,
  ) {}

  /** By the clock alone, so that a server which was frozen or cut off stops by itself. */
  get isHeld(): boolean {
    return this.service.clock() < this.#until;
  }

  async runOnce(): Promise<void> {
    const now = this.service.clock();
    if (now < this.#until - LEASE + RENEW_AFTER) return;
    const leads = await this.seat.lead(now, now + LEASE);
    if (leads !== this.#until > 0) {
      this.service.log.info(leads ? 'This server now sends.' : 'Another replica now sends.');
    }
    this.#until = leads ? now + LEASE : 0;
  }
}
