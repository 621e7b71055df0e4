import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SetupError } from '../../core/errors.ts';
import { readText } from './input.ts';

/**
 * Opens `draft` in the person's editor, and hands the result to `use`. If that fails the file is
 * kept, and the error says where.
 */
export async function inEditor<Result>(
  draft: { name: string; content: string },
  use: (edited: string) => Promise<Result>,
): Promise<Result> {
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  const folder = mkdtempSync(join(tmpdir(), 'handraise-'));
  // The name is an agent's and the path goes through a shell, so only a plain extension is taken.
  const file = join(folder, `draft${/\.\w{1,10}$/.exec(draft.name)?.[0] ?? '.md'}`);
  writeFileSync(file, draft.content);
  try {
    // A shell, because the setting may hold arguments, as in "code --wait".
    const { status } = spawnSync(`${editor} "${file}"`, { shell: true, stdio: 'inherit' });
    if (status !== 0) throw new Error(`"${editor}" failed, so nothing was sent. Check EDITOR.`);
    const result = await use(await readText(file));
    rmSync(folder, { recursive: true });
    return result;
  } catch (error) {
    throw new SetupError(`${(error as Error).message} Your text is in ${file}`);
  }
}
