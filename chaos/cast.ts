import { EventEmitter, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Handraise } from '../src/client/handraise.ts';
import type { Message, Sandbox } from '../src/sandbox/index.ts';
import { type Attempt, isCardOf, type Testimony, WITHDRAWN } from './checker.ts';
import type { Fleet } from './fleet.ts';
import { type Gesture, OPTIONS, type Question } from './schedule.ts';

/** On a busy machine, a server spends most of its short life starting. */
const MOST_CLICKS = 600;

/** Agents and people. Each writes down what it saw. Emits `click` as one is acknowledged. */
export class Cast extends EventEmitter {
  readonly testimonies: Testimony[] = [];
  /** How many agents and people have not finished. */
  busy = 0;
  retries = 0;
  readonly #leaving = new AbortController();

  constructor(
    private readonly fleet: Fleet,
    private readonly sandbox: Sandbox,
    private readonly keys: string[],
  ) {
    super();
    setMaxListeners(0, this.#leaving.signal);
  }

  client(agent = 0, losesReply = false) {
    let toLose = losesReply;
    return new Handraise({
      // Only its path is used: the fleet chooses the server.
      url: 'http://fleet.invalid',
      key: this.keys[agent],
      retryFor: '5m',
      onRetry: () => this.retries++,
      fetch: async (address, init) => {
        const response = await this.fleet.fetch(address as string, init);
        if (!toLose) return response;
        toLose = false;
        await response.body?.cancel();
        throw new Error('The reply was lost.');
      },
    });
  }

  ask(question: Question) {
    const content = `Which one for case ${this.testimonies.length + 1}?`;
    const testimony: Testimony = { content, attempts: [], errors: [] };
    this.testimonies.push(testimony);
    this.#play(testimony, this.#agent(question, testimony));
    this.#play(testimony, this.#people(question, testimony));
  }

  leave() {
    this.#leaving.abort();
  }

  #play({ errors }: Testimony, part: Promise<void>) {
    this.busy++;
    void part
      .catch((error) => this.#leaving.signal.aborted || errors.push(String(error)))
      .finally(() => this.busy--);
  }

  async #agent({ type, agent, losesReply, withdrawsAfter }: Question, testimony: Testimony) {
    const { signal } = this.#leaving;
    const client = this.client(agent, losesReply);
    const result = await client.ask(testimony.content, {
      type,
      options: OPTIONS,
      signal,
      onUpdate: ({ id }) => {
        if (!testimony.id && withdrawsAfter !== undefined)
          this.#play(testimony, this.#withdraw(client, id, withdrawsAfter, testimony));
        testimony.id = id;
      },
    });
    if (result.outcome === 'answered')
      testimony.heard = { by: result.item.response?.respondedBy ?? '', says: result.answer };
    else if (result.outcome === 'unanswered' && result.reason === 'withdrawn')
      testimony.heard = WITHDRAWN;
    else throw new Error(`Nobody gave the outcome "${result.outcome}".`);
  }

  async #withdraw(client: Handraise, id: string, after: number, { attempts }: Testimony) {
    await this.#pause(after);
    const attempt: Attempt = { ...WITHDRAWN, kind: 'withdrawal', began: performance.now() };
    attempts.push(attempt);
    try {
      await client.feedback.withdraw(id, {}, { signal: this.#leaving.signal });
      attempt.acknowledged = performance.now();
    } catch (error) {
      if ((error as { code?: string }).code !== 'already_resolved') throw error;
    }
  }

  async #people({ unnoticedFor, gestures }: Question, testimony: Testimony) {
    while (!testimony.heard) {
      const card = this.sandbox.activity.find((seen) => isCardOf(testimony, seen))?.message;
      if (card) {
        await this.#pause(unnoticedFor);
        await Promise.all(gestures.map((one, seat) => this.#person(seat, one, card, testimony)));
        return;
      }
      await this.#pause(200);
    }
  }

  /** They keep the card as they first saw it, as a stale client does, and so may answer too late. */
  async #person(
    seat: number,
    { kind, option, after }: Gesture,
    card: Message,
    { attempts }: Testimony,
  ) {
    await this.#pause(after);
    const person = this.sandbox.person(`U0PERSON${seat}`);
    const says = kind === 'click' ? option : `${option}, in words`;
    const attempt: Attempt = { kind, by: person.id, says, began: performance.now() };
    attempts.push(attempt);
    if (kind === 'reply') {
      await person.reply(card, `answer: ${says}`);
      attempt.acknowledged = performance.now();
      return;
    }
    for (let clicks = 0; clicks < MOST_CLICKS; clicks++) {
      try {
        await person.click(card, option);
        attempt.acknowledged = performance.now();
        this.emit('click');
        return;
      } catch (error) {
        // Slack shows a warning sign, and the person tries again.
        if (!/acknowledge/.test(String(error))) throw error;
        await this.#pause(1000);
      }
    }
    throw new Error(`None of ${MOST_CLICKS} clicks was acknowledged.`);
  }

  #pause(milliseconds: number) {
    return sleep(milliseconds, undefined, { signal: this.#leaving.signal });
  }
}
