import { existsSync } from 'node:fs';
import { printableLine } from '../../client/printable.ts';
import { SetupError } from '../../core/errors.ts';
import { outcomeInWords } from '../../core/run/history.ts';
import type { RunSummary } from '../../core/run/schema.ts';
import { spanInWords } from '../../core/time.ts';
import { DATABASE } from '../../runner/workspace.ts';
import { excerpt } from '../client/describe.ts';
import { type Format, print } from '../client/output.ts';
import { table } from '../table.ts';
import { hasService, withService } from './service.ts';
import { taskFiles } from './tasks.ts';

export async function status(format: Format): Promise<void> {
  const items = (await allRuns()).filter((run) => !['finished', 'aborted'].includes(run.status));
  const rows = items.map((run) => [run.id, run.status, String(run.calls), ageOf(run), doing(run)]);
  const words = table([['ID', 'STATUS', 'CALLS', 'SINCE', 'AT'], ...rows]);
  print(format, { items }, items.length > 0 ? words : 'No run is under way.');
}

export async function list(format: Format): Promise<void> {
  const runs = await allRuns();
  const unrun = taskFiles().filter((task) => !runs.some(({ id }) => id === task.id));
  const rows = [
    ...runs.map((run) => [run.id, run.status, String(run.calls), ageOf(run), titleOf(run)]),
    ...unrun.map((task) => [task.id, 'not run', '', '', titleOf(task)]),
  ];
  const items = [...runs, ...unrun.map((task) => ({ ...task, status: 'not_run' }))];
  const words = table([['ID', 'STATUS', 'CALLS', 'SINCE', 'TITLE'], ...rows]);
  print(format, { items }, rows.length > 0 ? words : 'There are no runs, and no files in tasks/.');
}

export async function show(id: string, format: Format): Promise<void> {
  if (hasNoRuns()) throw new SetupError(`There is no run "${id}". Nothing has been run here.`);
  const run = await withService(({ client }) => client.runs.get(id));
  const rows = run.history.map((entry) => [
    entry.at.replace(/\.\d+/, ''),
    entry.stage,
    String(entry.iteration),
    entry.role,
    outcomeInWords(entry),
  ]);
  const lines = [
    [run.id, titleOf(run), run.status, `calls made: ${run.calls}`].filter(Boolean).join(' · '),
    run.input && excerpt(run.input, 200),
    doing(run),
    `\n${table([['TIME', 'STAGE', 'ITERATION', 'ROLE', 'RESULT'], ...rows])}`,
  ];
  print(format, run, lines.filter(Boolean).join('\n'));
}

/** Merely looking should not create a database. */
function hasNoRuns(): boolean {
  return !hasService() && !existsSync(DATABASE);
}

async function allRuns(): Promise<RunSummary[]> {
  if (hasNoRuns()) return [];
  return withService(async ({ client }) => {
    const runs = [];
    let cursor: string | undefined;
    do {
      const page = await client.runs.list({ cursor });
      runs.push(...page.items);
      cursor = page.nextCursor;
    } while (cursor);
    return runs;
  });
}

function doing({ current, waitingFor, reason }: RunSummary): string {
  const place = current && `${current.stage}, iteration ${current.iteration}, ${current.role}`;
  return printableLine([place, waitingFor ?? reason].filter(Boolean).join(': '));
}

function titleOf({ title = '' }: { title?: string }): string {
  return excerpt(title, 60);
}

function ageOf({ updatedAt }: RunSummary): string {
  return spanInWords(Date.now() - Date.parse(updatedAt));
}
