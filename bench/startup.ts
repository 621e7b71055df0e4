import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { table } from '../src/cli/table.ts';
import { CLI } from '../test/support/program.ts';

const ROUNDS = 31;

const COMMANDS = {
  'node -e 0': ['-e', '0'],
  'handraise --help': [CLI, '--help'],
  'importing the SDK': [fileURLToPath(new URL('../dist/index.js', import.meta.url))],
};

/** The time from start to exit, beside that of a Node which does nothing. */
export async function startup(): Promise<void> {
  const runs = Object.entries(COMMANDS).map(([name, args]) => ({
    name,
    args,
    times: [] as number[],
  }));
  // In turns, so that whatever else the machine is doing weighs on all.
  for (let round = 0; round < ROUNDS; round++) {
    for (const { args, times } of runs) {
      const start = performance.now();
      execFileSync(process.execPath, args);
      times.push(performance.now() - start);
    }
  }

  const medians = runs.map(({ times }) => times.toSorted((a, b) => a - b)[(ROUNDS - 1) / 2]!);
  const rows = runs.map(({ name }, index) => [
    name,
    medians[index]!.toFixed(0),
    (medians[index]! / medians[0]!).toFixed(2),
  ]);
  console.log(table([['', `median of ${ROUNDS}, ms`, 'ratio'], ...rows]));
}
