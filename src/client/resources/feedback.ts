import type { z } from 'zod';
import type {
  FeedbackPage,
  feedbackQuerySchema,
  Summary,
  waitSchema,
} from '../../core/feedback/queries.ts';
import type {
  Answer,
  amendmentSchema,
  Batch,
  BatchResult,
  claimSchema,
  Closing,
  newFeedbackSchema,
  NewNote,
} from '../../core/feedback/requests.ts';
import type { Feedback, Option } from '../../core/feedback/schema.ts';
import type { Duration } from '../duration.ts';
import { path, type ReadOptions, type WriteOptions } from '../transport.ts';
import { Resource } from './resource.ts';

type Fields = z.input<typeof newFeedbackSchema>;
type Context = NonNullable<Fields['context']>;

/** An item to create. The fields of its `context` may stand at the top level. */
export type NewFeedback<Label extends string = string> = Fields &
  Omit<Context, 'options'> & {
    options?: readonly (Label | (Omit<Option, 'label'> & { label: Label }))[];
  };

type OneOrMore<Filter> = Filter extends (infer Entry)[] ? Entry | readonly Entry[] : Filter;
type Query = z.input<typeof feedbackQuerySchema>;
export type FeedbackFilter = { [Name in keyof Query]: OneOrMore<Query[Name]> };

export class FeedbackResource extends Resource {
  /** Asks, and returns at once unless `wait` is given. `Handraise.ask` also waits for the answer. */
  create(
    body: NewFeedback,
    { wait, ...options }: WriteOptions & { wait?: Duration } = {},
  ): Promise<Feedback> {
    return this.transport.request('POST', '/v1/feedback', { ...options, query: { wait }, body });
  }

  /** With `wait`, it returns when there is news, or any version later than `after`. */
  get(id: string, options?: z.input<typeof waitSchema> & ReadOptions): Promise<Feedback> {
    return this.read(path`/v1/feedback/${id}`, options);
  }

  /** One page, newest first. */
  list(options?: FeedbackFilter & ReadOptions): Promise<FeedbackPage> {
    return this.read('/v1/feedback', options);
  }

  /** Every item that matches, fetched a page at a time. */
  async *all(filter: FeedbackFilter & ReadOptions = {}): AsyncGenerator<Feedback, void> {
    let { cursor } = filter;
    do {
      const page = await this.list({ ...filter, cursor });
      yield* page.items;
      cursor = page.nextCursor;
    } while (cursor);
  }

  /** Counts of the open items. */
  summary(options?: ReadOptions): Promise<Summary> {
    return this.read('/v1/feedback/summary', options);
  }

  /** Changes an open item's priority, deadline or assignee. */
  update(
    id: string,
    body: z.input<typeof amendmentSchema>,
    options?: WriteOptions,
  ): Promise<Feedback> {
    return this.write('PATCH', path`/v1/feedback/${id}`, body, options);
  }

  /** Answers. Needs a human key. */
  respond(id: string, answer: Answer, options?: WriteOptions): Promise<Feedback> {
    return this.#act(id, 'respond', answer, options);
  }

  /** Claims the item, which pauses its reminders. Needs a human key. */
  acknowledge(
    id: string,
    claim: z.input<typeof claimSchema> = {},
    options?: WriteOptions,
  ): Promise<Feedback> {
    return this.#act(id, 'acknowledge', claim, options);
  }

  /** Closes the item without an answer. Needs a human key. */
  dismiss(id: string, closing: Closing = {}, options?: WriteOptions): Promise<Feedback> {
    return this.#act(id, 'dismiss', closing, options);
  }

  /** Takes back an item that this key asked. */
  withdraw(id: string, closing: Closing = {}, options?: WriteOptions): Promise<Feedback> {
    return this.#act(id, 'withdraw', closing, options);
  }

  /** Adds a note to the card's thread. */
  note(id: string, note: NewNote, options?: WriteOptions): Promise<Feedback> {
    return this.#act(id, 'notes', note, options);
  }

  /** Erases the item's text everywhere, Slack included. Needs an admin key. */
  erase(id: string, options?: WriteOptions): Promise<Feedback> {
    return this.write('DELETE', path`/v1/feedback/${id}`, {}, options);
  }

  /** Does the same to several items. One that is refused does not stop the others. */
  batch(body: Batch, options?: WriteOptions): Promise<{ results: BatchResult[] }> {
    return this.write('POST', '/v1/feedback/batch', body, options);
  }

  #act(id: string, action: string, body: object, options?: WriteOptions): Promise<Feedback> {
    return this.write('POST', path`/v1/feedback/${id}/${action}`, body, options);
  }
}
