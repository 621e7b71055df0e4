import { opendirSync } from 'node:fs';
import { type Item, toFeedback } from '../../core/feedback/item.ts';
import type { Task } from '../../core/task/task.ts';
import { versionKey } from '../../core/workflow/artifact.ts';
import { stateOf, type Workflow } from '../../core/workflow/workflow.ts';
import { pagesOf } from '../items.ts';
import type { Service } from '../service.ts';
import { writeCorrection } from './correction-file.ts';
import { type Folder, numbered } from './folder.ts';

const ITEM_FILE = /^(FB-\d{3,})\.json$/;

/** One workflow's folder. Each method brings the files of what it names in line with the store. */
export class WorkflowMirror {
  readonly #workflowId: string;
  readonly #items: Folder;
  readonly #artifacts: Folder;
  readonly #phases: Folder;
  /** The `tasks` folder of each stage that has one, by path. */
  readonly #taskFolders = new Map<string, Folder>();

  constructor(
    private readonly service: Service,
    private readonly workflow: Workflow,
    private readonly folder: Folder,
  ) {
    this.#workflowId = workflow.workflowId;
    this.#items = folder.at('feedback');
    this.#artifacts = folder.at('artifacts');
    this.#phases = folder.at('phases');
    for (const stage of this.#phases.names()) this.#tasksIn(this.#phases.at(stage));
  }

  /** Returns how many items the workflow has. */
  async everything(): Promise<number> {
    const { records } = this.service.store;
    await this.state();
    await this.#removeStrayItems();
    let count = 0;
    for await (const page of pagesOf(this.service, { workflowId: this.#workflowId })) {
      for (const item of page) this.#writeItem(item);
      count += page.length;
    }
    await this.tasks();
    for (const { name } of await records.within('artifact', this.#workflowId)) {
      await this.artifact(name);
    }
    return count;
  }

  async state(): Promise<void> {
    const gate = await this.service.store.feedback.gate(this.#workflowId);
    this.folder.writeJson('workflow.json', stateOf(this.workflow, gate));
  }

  /** With its task and its artifact, which can change without an event of their own. */
  async item(id: string): Promise<void> {
    const item = await this.#find(id);
    if (!item) return this.#items.remove(`${id}.json`);
    this.#writeItem(item);
    if (item.taskId !== undefined) await this.task(item.taskId);
    if (item.artifact) await this.artifact(item.artifact.name);
  }

  async tasks(): Promise<void> {
    const tasks = await this.service.store.records.within('task', this.#workflowId);
    for (const task of tasks) this.#writeTask(task);
  }

  async task(name: string): Promise<void> {
    const { records } = this.service.store;
    const task = await records.get({ kind: 'task', workflowId: this.#workflowId, name });
    if (task) this.#writeTask(task);
  }

  async artifact(name: string): Promise<void> {
    const { records } = this.service.store;
    const artifact = await records.get({ kind: 'artifact', workflowId: this.#workflowId, name });
    if (!artifact) return;
    const folder = this.#artifacts.of(name);
    const { version, approvedVersion, reviewedVersion } = artifact;
    for (let number = 1; number <= version; number++) {
      const file = `${numbered(number)}.json`;
      const stored = await records.get(versionKey(artifact, number));
      if (stored) {
        const { createdAt, createdBy, content } = stored;
        folder.writeJson(file, { createdAt, createdBy, content });
      } else folder.remove(file);
    }
    folder.writeJson('artifact.json', { name, version, approvedVersion, reviewedVersion });
  }

  async #find(id: string): Promise<Item | undefined> {
    const item = await this.service.store.feedback.get(id);
    return item?.workflowId === this.#workflowId ? item : undefined;
  }

  #writeItem(item: Item): void {
    this.#items.writeJson(`${item.id}.json`, toFeedback(item));
  }

  async #removeStrayItems(): Promise<void> {
    if (!this.#items.exists) return;
    for await (const { name } of opendirSync(this.#items.path)) {
      const id = ITEM_FILE.exec(name)?.[1];
      if (id && !(await this.#find(id))) this.#items.remove(name);
    }
  }

  #writeTask({ name: id, stageIndex, iteration, agentId, status, corrections }: Task): void {
    const stage = this.workflow.stages?.[stageIndex] ?? String(stageIndex);
    const folder = this.#tasksIn(this.#phases.of(stage)).of(id);
    if (!folder.exists) {
      const places = [...this.#taskFolders.values()].map((tasks) => tasks.of(id));
      places.find((place) => place.exists)?.moveTo(folder);
    }
    folder.writeJson('task.json', { id, stageIndex, iteration, agentId, status });
    for (const correction of corrections) {
      folder.at('feedback').write(`${numbered(correction.number)}.md`, writeCorrection(correction));
    }
  }

  #tasksIn(stage: Folder): Folder {
    const tasks = this.#taskFolders.get(stage.path) ?? stage.at('tasks');
    this.#taskFolders.set(stage.path, tasks);
    return tasks;
  }
}
