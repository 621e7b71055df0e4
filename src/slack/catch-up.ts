import { HOUR } from '../core/time.ts';
import { rereadThreads } from '../service/catch-up.ts';
import type { Service } from '../service/service.ts';

/** Over HTTP, nothing tells us that Slack cannot reach us, so threads are read this often anyway. */
const AT_LEAST_EVERY = HOUR;

/** Has threads read again whenever replies may have been missed. */
export class CatchUp {
  #dueAt: number;

  constructor(private readonly service: Service) {
    this.#dueAt = service.clock() + AT_LEAST_EVERY;
  }

  /** Called as the link or the socket comes back. */
  wasDeaf(): void {
    this.#dueAt = 0;
  }

  async runOnce(): Promise<void> {
    const now = this.service.clock();
    if (now < this.#dueAt) return;
    this.#dueAt = now + AT_LEAST_EVERY;
    await rereadThreads(this.service);
  }
}
