import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { SetupError } from '../../core/errors.ts';
import type { LogEvent } from '../../core/events.ts';
import { SECOND } from '../../core/time.ts';
import { detailOf } from '../../core/workflow/messages.ts';
import type { Workflow } from '../../core/workflow/workflow.ts';
import type { Service } from '../service.ts';
import { Folder } from './folder.ts';
import { WorkflowMirror } from './mirror.ts';

const MARKER = 'export.json';
const PAGE = 500;
/** Another process's commits wake nobody here, so the log is read again this often. */
const POLL = SECOND / 2;

/** Keeps a folder in line with the store. */
export class Exporter {
  readonly #workflows: Folder;
  /** The last event that the folder is known to reflect. */
  #cursor = 0;

  constructor(
    private readonly service: Service,
    path: string,
  ) {
    const root = new Folder(path);
    this.#workflows = root.at('workflows');
    if (this.#workflows.exists && !root.names().includes(MARKER)) {
      throw new SetupError(
        `${path} holds workflows that Handraise did not export, and they could be overwritten. Choose another folder.`,
      );
    }
    root.writeJson(MARKER, { writtenBy: 'handraise', format: 1 });
  }

  async exportAll(): Promise<{ workflows: number; items: number }> {
    // Taken first, so that what changes meanwhile is written again by `catchUp`.
    this.#cursor = await this.service.store.events.lastId();
    const counts = { workflows: 0, items: 0 };
    for await (const workflow of this.#eachWorkflow()) {
      counts.workflows += 1;
      counts.items += await this.#mirrorOf(workflow).everything();
    }
    return counts;
  }

  /** Writes what has changed since the last call, or since `exportAll`. */
  async catchUp(): Promise<void> {
    const { store } = this.service;
    for (;;) {
      const events = await store.events.list({ cursor: this.#cursor, limit: PAGE }, undefined);
      for (const workflowId of new Set(events.map((event) => event.workflowId))) {
        await this.#reflect(
          workflowId,
          events.filter((event) => event.workflowId === workflowId),
        );
      }
      this.#cursor = events.at(-1)?.id ?? this.#cursor;
      if (events.length < PAGE) return;
      await nextTurn();
    }
  }

  /** Follows the event log until told to stop, and leaves the folder current as of then. */
  async follow(stop: AbortSignal): Promise<void> {
    while (!stop.aborted) {
      await sleep(POLL);
      await this.catchUp();
    }
  }

  async #reflect(workflowId: string, events: LogEvent[]): Promise<void> {
    const { records } = this.service.store;
    const workflow = await records.get({ kind: 'workflow', workflowId, name: '' });
    if (!workflow) return;
    const named = (read: (event: LogEvent) => string | undefined): Set<string> =>
      new Set(events.flatMap((event) => read(event) ?? []));

    const mirror = this.#mirrorOf(workflow);
    for (const id of named((event) => event.feedbackId)) await mirror.item(id);
    for (const id of named((event) => detailOf(event, 'taskId'))) await mirror.task(id);
    for (const name of named((event) => detailOf(event, 'artifact'))) await mirror.artifact(name);
    // The stages may have new names, and a task's path holds its stage's.
    if (events.some(({ type }) => type === 'workflow.updated')) await mirror.tasks();
    await mirror.state();
  }

  #mirrorOf(workflow: Workflow): WorkflowMirror {
    return new WorkflowMirror(this.service, workflow, this.#workflows.of(workflow.workflowId));
  }

  async *#eachWorkflow(): AsyncGenerator<Workflow> {
    const { records } = this.service.store;
    let after: string | undefined;
    do {
      const page = await records.across('workflow', { after, limit: PAGE }, undefined);
      yield* page;
      after = page.at(-1)?.workflowId;
    } while (after !== undefined);
  }
}
