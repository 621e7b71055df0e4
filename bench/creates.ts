import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { table } from '../src/cli/table.ts';
import { Program } from '../test/support/program.ts';
import { BODY_BYTES, CONNECTIONS, type Load, postQuestions } from './load.ts';
import { withService } from './service.ts';

const ROUNDS = 5;
const WARM_UP = 5000;
const MEASURED = 20_000;
const BARE = fileURLToPath(new URL('bare.ts', import.meta.url));

/** Durable creates a second, beside a handler that only parses. */
export async function creates(): Promise<void> {
  console.log(
    `${ROUNDS} rounds of ${MEASURED} distinct ${BODY_BYTES}-byte bodies on ${CONNECTIONS} connections`,
  );
  const bare: Load[] = [];
  const real: Load[] = [];
  // In turns, so that whatever else the machine is doing weighs on both.
  for (let round = 0; round < ROUNDS; round++) {
    bare.push(await loadBare());
    real.push(await loadService());
  }

  const header = ['', '201s a second', 'range', 'load generator'];
  console.log(table([header, row('bare Hono + zod', bare), row('handraise serve', real)]));
  console.log(`Each round's ${WARM_UP + MEASURED} 201s matched its rows, after a kill -9.`);
  console.log(`Ratio of medians: ${(medianRate(real) / medianRate(bare)).toFixed(3)}`);
}

async function warmThenLoad(url: string, key: string): Promise<Load> {
  await postQuestions(url, key, WARM_UP);
  return postQuestions(url, key, MEASURED);
}

async function loadBare(): Promise<Load> {
  const program = new Program(process.execPath, ['--import', 'tsx', BARE]);
  try {
    return await warmThenLoad(await program.listening(), 'unused');
  } finally {
    await program.stop();
  }
}

function loadService(): Promise<Load> {
  return withService(async ({ url, key, database, sandbox, program }) => {
    const load = await warmThenLoad(url, key);
    await program.stop('SIGKILL');
    if (sandbox.messages().length === 0) throw new Error('No card was posted.');
    checkRows(database, WARM_UP + MEASURED);
    return load;
  });
}

/** Each 201 must have left an item, its event, and a card that is posted or still to be. */
function checkRows(database: string, expected: number): void {
  const db = new Database(database);
  const sources = [
    'feedback',
    "events where type = 'feedback.created'",
    "feedback where card is not null or item ->> 'id' in (select work ->> 'feedbackId' from jobs)",
  ];
  for (const source of sources) {
    const rows = db.prepare(`select count(*) from ${source}`).pluck().get();
    if (rows !== expected) throw new Error(`${expected} 201s, but ${String(rows)} in ${source}.`);
  }
  db.close();
}

function row(name: string, loads: Load[]): string[] {
  const rates = loads.map((load) => load.perSecond);
  const busiest = Math.max(...loads.map((load) => load.generatorBusy));
  return [
    name,
    medianRate(loads).toFixed(0),
    `${Math.min(...rates).toFixed(0)}-${Math.max(...rates).toFixed(0)}`,
    `at most ${(busiest * 100).toFixed(0)}% of a core`,
  ];
}

function medianRate(loads: Load[]): number {
  const rates = loads.map((load) => load.perSecond).toSorted((a, b) => a - b);
  return rates[Math.floor(rates.length / 2)]!;
}
