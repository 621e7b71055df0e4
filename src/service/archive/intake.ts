import { type Change, changesNothing } from '../../core/change.ts';
import { Refusal } from '../../core/errors.ts';
import type { Service } from '../service.ts';
import { pathsIn } from './files.ts';

/** So many files share a commit. A running service waits for no more than that. */
const BATCH = 100;

type Kind = 'workflows' | 'items' | 'tasks' | 'corrections' | 'artifactVersions';
export type Added = Record<Kind, number>;

export interface Failure {
  path: string;
  cause: string;
}

/** Commits what files hold, counts it, and keeps a file that fails from stopping the others. */
export class Intake {
  readonly added: Added = { workflows: 0, items: 0, tasks: 0, corrections: 0, artifactVersions: 0 };
  readonly #failed = new Set<string>();

  constructor(
    readonly service: Service,
    private readonly onFailure: (failure: Failure) => void,
  ) {}

  /** Undefined if `path` has failed, now or before. */
  async attempt<Result>(
    path: string,
    work: () => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    if (this.#failed.has(path)) return undefined;
    try {
      return await work();
    } catch (error) {
      if (!isAboutFile(error)) throw error;
      this.#failed.add(path);
      this.onFailure({ path, cause: error.message });
      return undefined;
    }
  }

  hasFailed(path: string): boolean {
    return this.#failed.has(path);
  }

  async list(folder: string, ending?: string): Promise<string[]> {
    return (await this.attempt(folder, () => pathsIn(folder, ending))) ?? [];
  }

  /**
   * Commits in the order of `files`, and decides again where the store moved meanwhile. This is not
   * `transact`, which would advance a waiting workflow on seeing an answer that is old news.
   */
  async add(kind: Kind, files: string[], decide: (file: string) => Promise<Change>): Promise<void> {
    for (let start = 0; start < files.length; start += BATCH) {
      let waiting = files.slice(start, start + BATCH);
      while (waiting.length > 0) waiting = await this.#commitOnce(kind, waiting, decide);
    }
  }

  /** Returns the files whose change was stale. */
  async #commitOnce(
    kind: Kind,
    files: string[],
    decide: (file: string) => Promise<Change>,
  ): Promise<string[]> {
    const decided: { file: string; change: Change }[] = [];
    for (const file of files) {
      const change = await this.attempt(file, () => decide(file));
      if (change && !changesNothing(change)) decided.push({ file, change });
    }
    const { store } = this.service;
    const committed = await Promise.all(decided.map(({ change }) => store.commit(change)));
    this.added[kind] += committed.filter(Boolean).length;
    return decided.filter((_, index) => !committed[index]).map(({ file }) => file);
  }
}

function isAboutFile(error: unknown): error is Error {
  if (error instanceof Refusal) return error.code === 'invalid';
  return error instanceof Error && 'syscall' in error;
}
