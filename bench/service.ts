import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Sandbox, startSandbox } from '../src/sandbox/index.ts';
import { CLI, type Environment, Program, slackSettings } from '../test/support/program.ts';

export interface Service {
  url: string;
  /** An agent's. */
  key: string;
  database: string;
  sandbox: Sandbox;
  program: Program;
}

/** Runs `measure` on the built `handraise serve`, with a new database and its limits lifted. */
export async function withService<Result>(
  measure: (service: Service) => Promise<Result>,
  settings: Environment = {},
): Promise<Result> {
  const cwd = mkdtempSync(join(tmpdir(), 'handraise-bench-'));
  const database = join(cwd, 'handraise.db');
  const sandbox = await startSandbox();
  const env = {
    ...slackSettings(sandbox),
    PORT: '0',
    HANDRAISE_RATE: '0',
    HANDRAISE_MAX_OPEN: '0',
    ...settings,
  };
  const handraise = (...args: string[]) =>
    new Program(process.execPath, [CLI, ...args], { cwd, env });

  const { stdout } = await handraise('keys', 'create', 'builder', '--role', 'agent').ended;
  const program = handraise('serve');
  try {
    const url = await program.listening();
    while (!(await fetch(`${url}/healthz/slack`)).ok) await sleep(50);
    return await measure({ url, key: stdout.trim(), database, sandbox, program });
  } finally {
    await program.stop();
    await sandbox.close();
    rmSync(cwd, { recursive: true });
  }
}
