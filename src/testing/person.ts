import { EventEmitter, once } from 'node:events';
import type { Handraise } from '../client/handraise.ts';
import type { Feedback } from '../core/feedback/schema.ts';
import type { Message, Person, Sandbox } from '../sandbox/index.ts';
import { perform } from './gestures.ts';
import {
  type Action,
  type Card,
  type Match,
  matches,
  readAction,
  type Rule,
  type TestPerson,
} from './script.ts';

/** Someone in the sandbox who watches the channel. `api` only tells them that a card is there. */
export class ScriptedPerson implements TestPerson {
  readonly cards: Card[] = [];
  readonly #news = new EventEmitter().setMaxListeners(0);
  readonly #leaving = new AbortController();
  readonly #failures: string[] = [];
  readonly #person: Person;
  readonly #watching: Promise<void>;
  #busy: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly sandbox: Sandbox,
    private readonly api: Handraise,
    private readonly rules: Rule[],
  ) {
    this.#person = sandbox.person('U0TESTER', { name: 'tester' });
    this.#watching = this.#watch();
  }

  async sees(match?: Match): Promise<Card> {
    for (;;) {
      const card = this.cards.find(({ item }) => matches(item, match));
      if (card) return card;
      await once(this.#news, 'card', { signal: this.#leaving.signal });
    }
  }

  /** One at a time, since a person has only one form open. */
  act({ item }: Card, action: Action): Promise<void> {
    const done = this.#busy.then(() =>
      perform(this.#person, this.#messageOf(item), item, readAction(action)),
    );
    this.#busy = done.catch(() => {});
    return done;
  }

  async leave(): Promise<void> {
    this.#leaving.abort();
    await this.#watching;
    await this.#busy;
    if (this.#failures.length > 0) throw new Error(this.#failures.join('\n'));
  }

  async #watch(): Promise<void> {
    const events = this.api.events.follow({ cursor: 0, signal: this.#leaving.signal });
    for await (const { type, feedbackId } of events) {
      if (type !== 'feedback.posted' || !feedbackId) continue;
      await this.#notice(feedbackId).catch((error) => this.#giveUp(feedbackId, error));
    }
  }

  async #notice(id: string): Promise<void> {
    const item = await this.api.feedback.get(id);
    const card = { item, text: this.#messageOf(item).visibleText };
    this.cards.push(card);
    this.#news.emit('card');
    if (item.outcome !== 'waiting') return;
    const { when: _, ...action } = this.rules.find(({ when }) => matches(item, when)) ?? {};
    await this.act(card, action);
  }

  /** Dismisses the item, or its agent would wait until the test timed out. */
  async #giveUp(id: string, error: unknown): Promise<void> {
    const note = `The rule for ${id} failed. ${error instanceof Error ? error.message : String(error)}`;
    this.#failures.push(note);
    await this.api.feedback.dismiss(id, { note: note.slice(0, 2000) }).catch(() => {});
  }

  #messageOf({ id, delivery }: Feedback): Message {
    const message = this.sandbox
      .messages()
      .find(({ ts }) => delivery.url?.endsWith(`/p${ts.replace('.', '')}`));
    if (!message) throw new Error(`${id} has no card in the sandbox.`);
    return message;
  }
}
