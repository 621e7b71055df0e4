// `npm run chaos` kills real servers while agents and people work, then checks what each saw.
import { Command, InvalidArgumentError, Option } from 'commander';
import { randomInt } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSandbox } from '../src/sandbox/index.ts';
import { startPostgres } from '../test/support/postgres-server.ts';
import { CLI, slackSettings } from '../test/support/program.ts';
import { drain, play, type Stage } from './campaign.ts';
import { Cast } from './cast.ts';
import { violationsIn } from './checker.ts';
import { coverageOf } from './coverage.ts';
import { Fleet } from './fleet.ts';
import { copyWithout, type Safeguard, SAFEGUARDS } from './safeguards.ts';
import { type Round, scheduleOf } from './schedule.ts';

/** A server that hangs must not hang the campaign. */
const LONGEST_STEP = 180_000;

const { seed, kills, database, minutes, without } = new Command('npm run chaos --')
  .option('--seed <number>', 'replays a schedule', wholeNumber, randomInt(1, 1_000_000))
  .option('--kills <number>', 'how many times a server is killed', wholeNumber, 200)
  .option('--minutes <number>', 'makes no further kill after this long', wholeNumber, 60)
  .addOption(
    new Option('--database <name>', 'one server, or two replicas')
      .choices(['sqlite', 'postgres'])
      .default('sqlite'),
  )
  .addOption(
    new Option('--without <safeguard>', 'runs a copy that lacks it, and so should fail').choices(
      Object.keys(SAFEGUARDS),
    ),
  )
  .parse()
  .opts<{ seed: number; kills: number; minutes: number; database: string; without?: Safeguard }>();

const stopping = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM'])
  process.on(signal, () => stopping.abort(new Error('Interrupted.')));

const folder = mkdtempSync(join(tmpdir(), 'handraise-chaos-'));
console.log(`Seed ${seed}, ${kills} kills, ${database}. A failed run leaves its logs in ${folder}`);
const command = without ? copyWithout(without, join(folder, 'copy')) : CLI;
const postgres = database === 'postgres' ? await startPostgres() : undefined;
const sandbox = await startSandbox();
const fleet = new Fleet(postgres ? 2 : 1, command, folder, {
  ...slackSettings(sandbox),
  PORT: '0',
  HANDRAISE_DB: postgres ? `${postgres.url}/postgres` : 'handraise.db',
  HANDRAISE_ONCALL: sandbox.person('U0ONCALL').id,
  HANDRAISE_REMIND_AFTER: '1s',
  HANDRAISE_SWEEP: '* * * * * *',
});

let cast: Cast | undefined;
try {
  cast = new Cast(fleet, sandbox, [await fleet.newKey('builder'), await fleet.newKey('tester')]);
  if (await passes({ sandbox, fleet, cast })) rmSync(folder, { recursive: true });
  else process.exitCode = 1;
} finally {
  cast?.leave();
  await fleet.killAll();
  await sandbox.close();
  await postgres?.remove();
}

async function passes(stage: Stage) {
  const lastCall = Date.now() + minutes * 60_000;
  const moments: Round['moment'][] = [];
  for (const round of scheduleOf(seed, kills)) {
    if (Date.now() > lastCall) break;
    moments.push(await bounded(play(round, stage)));
    if (moments.length % 10 === 0) console.log(`${moments.length} kills`);
  }
  console.log('Faults have stopped. Waiting for the service to finish its work.');
  const evidence = await bounded(drain(stage, stopping.signal));
  await fleet.killAll();
  writeFileSync(
    join(folder, 'evidence.json'),
    JSON.stringify({ ...evidence, calls: sandbox.calls }),
  );

  const coverage = coverageOf(moments, stage);
  console.table(coverage);
  const violations = violationsIn(evidence);
  const gaps = Object.entries(coverage).filter(([, { seen, least }]) => seen < least);
  for (const violation of violations) console.log(violation);
  for (const [name] of gaps) console.log(`Too little was exercised: ${name}.`);
  console.log(`Violations: ${violations.length}`);
  return violations.length === 0 && gaps.length === 0;
}

function bounded<Result>(step: Promise<Result>) {
  const { signal } = stopping;
  signal.throwIfAborted();
  const timer = setTimeout(() => stopping.abort(new Error('A server hangs.')), LONGEST_STEP);
  return new Promise<Result>((resolve, reject) => {
    signal.onabort = () => reject(signal.reason);
    step.then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

function wholeNumber(text: string) {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}
