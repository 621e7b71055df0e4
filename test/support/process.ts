import { expect, onTestFinished } from 'vitest';
import type { Role } from '../../src/core/access.ts';
import { startSandbox } from '../../src/sandbox/index.ts';
import { CLI, type Environment, Program, type ProgramOptions, slackSettings } from './program.ts';
import { scratchFolder } from './scratch.ts';

/** Starts a process that ends with the test, at the latest. */
export function startProgram(command: string, args: string[], options?: ProgramOptions) {
  const program = new Program(command, args, options);
  onTestFinished(async () => {
    await program.stop('SIGKILL');
  });
  return program;
}

/** The built `handraise` command, in an empty folder of its own. `npm test` builds it first. */
export function handraiseIn(folder = scratchFolder(), cli = CLI) {
  function start(args: string[], env: Environment = {}) {
    const options = { cwd: folder, env: { PORT: '0', ...env } };
    return startProgram(process.execPath, [cli, ...args], options);
  }

  /** Runs a command to its end. */
  const run = (args: string[], env?: Environment) => start(args, env).ended;

  return {
    folder,
    start,
    run,
    /** Resolves once the service listens. */
    async serve(env?: Environment, ...flags: string[]) {
      const program = start(['serve', ...flags], env);
      return Object.assign(program, { url: await program.listening() });
    },
    async newKey(name: string, role: Role) {
      const created = await run(['keys', 'create', name, '--role', role]);
      expect(created).toMatchObject({ code: 0, stderr: '' });
      return created.stdout.trim();
    },
  };
}

/** What a first run prints. */
export async function trialOf(server: Program) {
  return {
    page: await server.prints(/Open the sandbox:\s+(\S+)\n/),
    curl: await server.prints(/^(curl .*)\n/m),
    key: await server.prints(/Bearer (\w+)'/),
  };
}

/** A sandbox on the real clock, and the settings under which a process takes it for Slack. */
export async function startSlack() {
  const sandbox = await startSandbox();
  onTestFinished(() => sandbox.close());
  return { sandbox, settings: slackSettings(sandbox) };
}

/** Another process has its own clock, so all that a test can do is look again. */
export function expectSoon<Value>(read: () => Value) {
  return expect.poll(read, { timeout: 40_000, interval: 100 });
}
