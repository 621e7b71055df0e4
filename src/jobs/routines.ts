import { schedule, type ScheduledTask } from 'node-cron';
import type { Logger } from '../service/log.ts';

/** node-cron warns of each beat that it missed, but the next run takes whatever is due. */
const QUIET = { info() {}, warn() {}, error() {}, debug() {} };

export const EVERY_SECOND = '* * * * * *';

/** Work that runs again and again in the background, never over itself. */
export class Routines {
  readonly #tasks: ScheduledTask[] = [];
  readonly #running = new Map<string, Promise<void>>();

  constructor(private readonly log: Logger) {}

  /** Returns what runs it now, between its times. */
  add(name: string, cron: string, work: () => Promise<unknown>): () => Promise<void> {
    const run = (): Promise<void> => {
      const running =
        this.#running.get(name) ??
        this.#attempt(name, work).finally(() => this.#running.delete(name));
      this.#running.set(name, running);
      return running;
    };
    this.#tasks.push(schedule(cron, () => void run(), { logger: QUIET }));
    return run;
  }

  /** Starts no further run, and lets those under way finish. */
  async stop(): Promise<void> {
    for (const task of this.#tasks) await task.destroy();
    await Promise.all(this.#running.values());
  }

  async #attempt(name: string, work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
    } catch (err) {
      this.log.error({ err }, `${name} failed, and will run again.`);
    }
  }
}
