import { existsSync } from 'node:fs';
import { printableLine } from '../../client/printable.ts';
import { SetupError } from '../../core/errors.ts';
import { outcomeInWords } from '../../core/run/history.ts';
import { runStateOf } from '../../core/run/run.ts';
import type { RunState, RunSummary } from '../../core/run/schema.ts';
import { DATABASE } from '../../runner/workspace.ts';
import { connect } from '../client/connect.ts';
import { ageOf, excerpt } from '../client/describe.ts';
import { type Format, print } from '../client/output.ts';
import { withStore } from '../database.ts';
import { table } from '../table.ts';
import { hasService } from './service.ts';
import { taskFiles } from './tasks.ts';

export async function status(format: Format): Promise<void> {
  const items = (await allRuns()).filter((run) => !['finished', 'aborted'].includes(run.status));
  const rows = items.map((run) => [...cellsOf(run), doing(run)]);
  const words = table([['ID', 'STATUS', 'CALLS', 'SINCE', 'AT'], ...rows]);
  print(format, { items }, items.length > 0 ? words : 'No run is under way.');
}

export async function list(format: Format): Promise<void> {
  const runs = await allRuns();
  const unrun = taskFiles().filter((task) => !runs.some(({ id }) => id === task.id));
  const rows = [
    ...runs.map((run) => [...cellsOf(run), titleOf(run)]),
    ...unrun.map((task) => [task.id, 'not run', '', '', titleOf(task)]),
  ];
  const items = [...runs, ...unrun.map((task) => ({ ...task, status: 'not_run' }))];
  const words = table([['ID', 'STATUS', 'CALLS', 'SINCE', 'TITLE'], ...rows]);
  print(format, { items }, rows.length > 0 ? words : 'There are no runs, and no files in tasks/.');
}

export async function show(id: string, format: Format): Promise<void> {
  const run = hasService()
    ? await connect().runs.get(id)
    : (await localRuns()).find((one) => one.id === id);
  if (!run) throw new SetupError(`No run "${id}" has been started here. See "handraise runs".`);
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

async function allRuns(): Promise<RunSummary[]> {
  if (!hasService()) {
    return (await localRuns()).map(({ history, input, fingerprint, ...summary }) => summary);
  }
  const client = connect();
  const runs = [];
  let cursor: string | undefined;
  do {
    const page = await client.runs.list({ cursor });
    runs.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return runs;
}

/** Straight from the database: it has room for one server, and a run under way holds that. */
async function localRuns(): Promise<RunState[]> {
  if (!existsSync(DATABASE)) return [];
  return withStore(async ({ records, now }) => {
    const runs = await records.across('run', { limit: Number.MAX_SAFE_INTEGER }, undefined);
    return runs.map((run) => runStateOf(run, now()));
  }, DATABASE);
}

function cellsOf({ id, status, calls, updatedAt }: RunSummary): string[] {
  return [id, status, String(calls), ageOf(updatedAt)];
}

function doing({ current, waitingFor, reason }: RunSummary): string {
  const place = current && `${current.stage}, iteration ${current.iteration}, ${current.role}`;
  return printableLine([place, waitingFor ?? reason].filter(Boolean).join(': '));
}

function titleOf({ title = '' }: { title?: string }): string {
  return excerpt(title, 60);
}
