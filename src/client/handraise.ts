import type { Feedback } from '../core/feedback/schema.ts';
import { ArtifactsResource } from './resources/artifacts.ts';
import { EventsResource } from './resources/events.ts';
import { FeedbackResource, type NewFeedback } from './resources/feedback.ts';
import { RunsResource } from './resources/runs.ts';
import { StatsResource } from './resources/stats.ts';
import { TasksResource } from './resources/tasks.ts';
import { WorkflowsResource } from './resources/workflows.ts';
import type { AskResult } from './result.ts';
import { type HandraiseOptions, settingsFrom } from './settings.ts';
import { type Call, path, Transport } from './transport.ts';
import { waitForAnswer, type WaitOptions } from './waiting.ts';

/** The item's fields, and how to wait for it. */
export type AskOptions<Label extends string = string> = Omit<NewFeedback<Label>, 'content'> &
  WaitOptions;

/** A client of the Handraise service. */
export class Handraise {
  readonly feedback: FeedbackResource;
  readonly workflows: WorkflowsResource;
  readonly artifacts: ArtifactsResource;
  readonly tasks: TasksResource;
  readonly runs: RunsResource;
  readonly events: EventsResource;
  readonly stats: StatsResource;
  readonly #transport: Transport;

  constructor(options: HandraiseOptions = {}) {
    this.#transport = new Transport(settingsFrom(options));
    this.feedback = new FeedbackResource(this.#transport);
    this.workflows = new WorkflowsResource(this.#transport);
    this.artifacts = new ArtifactsResource(this.#transport);
    this.tasks = new TasksResource(this.#transport);
    this.runs = new RunsResource(this.#transport);
    this.events = new EventsResource(this.#transport);
    this.stats = new StatsResource(this.#transport);
  }

  /** Its address and key, for a subprocess that is to ask in the same way. */
  get connection(): { url: string; key?: string } {
    const { url, headers } = this.#transport.settings;
    return { url, key: headers.get('authorization')?.replace(/^Bearer /, '') };
  }

  /**
   * Asks a person and waits for the outcome, through restarts of the service.
   *
   * @example
   * const result = await handraise.ask('Which queue?', { options: ['pg-boss', 'BullMQ'] });
   * if (result.outcome === 'answered') console.log(result.answer);
   */
  ask<const Label extends string = string>(
    content: string,
    options?: AskOptions<Label>,
  ): Promise<AskResult<Label>>;
  ask<const Label extends string = string>(
    question: NewFeedback<Label> & WaitOptions,
    options?: WaitOptions,
  ): Promise<AskResult<Label>>;
  ask(question: string | (NewFeedback & WaitOptions), options?: AskOptions): Promise<AskResult> {
    const given = {
      ...(typeof question === 'string' ? { content: question } : question),
      ...options,
    };
    const { timeout, signal, onNote, onDeliveryFailed, onUpdate, ...body } = given;
    const create = (call: Call): Promise<Feedback> =>
      this.#transport.request('POST', '/v1/feedback', { ...call, body });
    return waitForAnswer(this.#transport, create, given);
  }

  /** Waits for an item that already exists, as `ask` does. */
  wait(id: string, options: WaitOptions = {}): Promise<AskResult> {
    const read = (call: Call): Promise<Feedback> =>
      this.#transport.request('GET', path`/v1/feedback/${id}`, call);
    return waitForAnswer(this.#transport, read, options);
  }
}
