import { setTimeout } from 'node:timers/promises';
import { MINUTE, SECOND } from '../core/time.ts';
import type { Service } from '../service/service.ts';
import { failureOf, slackError } from './failures.ts';

/** Someone who leaves a group or a channel keeps its rights for this long. */
const FRESH_FOR = MINUTE;
/** A click may be waiting on the lookup, and must be acknowledged within three seconds. */
const PATIENCE = 2 * SECOND;

/** Asks Slack something that decides who may do what, and remembers the answer briefly. */
export class Lookups<Answer> {
  readonly #known = new Map<string, { answer: Promise<Answer>; at: number }>();

  constructor(
    private readonly service: Service,
    /** What is looked up, for the log. */
    private readonly subject: string,
    private readonly ask: (id: string) => Promise<Answer>,
  ) {}

  get(id: string): Promise<Answer> {
    const now = this.service.clock();
    const known = this.#known.get(id);
    const lookup = known && now - known.at < FRESH_FOR ? known : { answer: this.#ask(id), at: now };
    this.#known.set(id, lookup);
    const tooSlow = setTimeout(PATIENCE, undefined, { ref: false }).then(() =>
      Promise.reject(slackError('request_timeout')),
    );
    return Promise.race([lookup.answer, tooSlow]);
  }

  async #ask(id: string): Promise<Answer> {
    try {
      return await this.ask(id);
    } catch (error) {
      this.#known.delete(id);
      this.service.log.error(
        { [this.subject]: id, code: failureOf(error)?.code },
        `Could not look up a Slack ${this.subject}.`,
      );
      throw error;
    }
  }
}
