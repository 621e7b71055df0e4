import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { glob } from 'tinyglobby';
import { TASKS_ARTIFACT } from './plan.ts';

/** Holds the database of runs without a service, and by default every run's artifacts. */
export const HOME = '.handraise';
export const DATABASE = join(HOME, 'runs.db');

/** The name under which people see the changes to the files. */
export const DIFF = 'changes.diff';

/** Makes the runs' folder, and keeps it out of git. */
export async function prepareHome(): Promise<void> {
  await mkdir(HOME, { recursive: true });
  await writeFile(join(HOME, '.gitignore'), '*\n');
}

/** Any id or name as one step of a path. */
export function fileNameOf(name: string): string {
  return name.replace(/[^\p{L}\p{N}._ -]/gu, encodeURIComponent);
}

/** The files that agents work on, and the folder in which people read the artifacts. */
export class Workspace {
  /** What the run itself writes. The folder may be among the files, and these are not the work. */
  readonly #copies: string[];

  constructor(
    private readonly cwd: string,
    readonly folder: string,
    artifacts: string[],
  ) {
    this.#copies = [...artifacts, TASKS_ARTIFACT, DIFF].map((name) =>
      resolve(folder, fileNameOf(name)),
    );
  }

  async save(artifact: string, content: string): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    await writeFile(join(this.folder, fileNameOf(artifact)), content);
  }

  /** A sentence for each pattern that no file matches. */
  async missing(patterns: string[] = []): Promise<string[]> {
    const options = { cwd: this.cwd, absolute: true, ignore: ['**/node_modules/**'] };
    const faults = patterns.map(async (pattern) => {
      const files = await glob(pattern, options);
      return files.every((file) => this.#copies.includes(file))
        ? [`No file matches ${pattern}.`]
        : [];
    });
    return (await Promise.all(faults)).flat();
  }

  /** The id of a git tree of the files as they are now, or nothing outside a work tree. */
  async snapshot(): Promise<string | undefined> {
    const index = await this.#git(['rev-parse', '--git-path', 'index']);
    if (index === undefined) return undefined;
    // On a copy of the index, so that nothing is staged for the user.
    const scratch = await mkdtemp(join(tmpdir(), 'handraise-'));
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    try {
      // A repository in which nothing was ever staged has no index.
      await cp(resolve(this.cwd, index), env.GIT_INDEX_FILE, { preserveTimestamps: true }).catch(
        () => {},
      );
      await this.#git(['add', '--all', '--ignore-errors'], env);
      await this.#git(['update-index', '--force-remove', '--', ...this.#copies], env);
      return await this.#git(['write-tree'], env);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  /** All that changed since `snapshot`, committed or not, new files included. */
  async diffSince(snapshot?: string): Promise<string | undefined> {
    // It comes back from the service, so it must not be able to pass for an option.
    if (!snapshot || !/^[\da-f]+$/.test(snapshot)) return undefined;
    const now = await this.snapshot();
    return now && this.#git(['diff', '--no-color', '--no-ext-diff', snapshot, now]);
  }

  async #git(args: string[], env?: Record<string, string>): Promise<string | undefined> {
    const { failed, stdout } = await execa('git', args, { cwd: this.cwd, env, reject: false });
    return failed ? undefined : stdout;
  }
}
