import { decideDue } from '../core/policy/due.ts';
import { MINUTE } from '../core/time.ts';
import { applyRetention } from './erase.ts';
import type { Service } from './service.ts';
import { transact } from './transact.ts';

// One commit takes them all, so that they can share one message. The rest wait for the next sweep.
const MOST_AT_ONCE = 5000;

/** Does what time has made due: reminders, steps of ladders, claims that lapse, deadlines, retention. */
export class Sweep {
  readonly #cooldowns = new Map<string, number>();

  constructor(private readonly service: Service) {}

  async runOnce(): Promise<void> {
    const { store, policy, clock } = this.service;
    const { flooding } = await transact(this.service, async () => {
      const now = clock();
      return decideDue(await store.feedback.due(now, MOST_AT_ONCE), policy, this.#cooldowns, now);
    });
    for (const key of flooding) this.#cooldowns.set(key, clock() + MINUTE);
    await applyRetention(this.service);
  }
}
