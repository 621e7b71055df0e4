import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { Sandbox } from '../../src/sandbox/index.ts';

/** What `npm run build` makes of the `handraise` command. */
export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export type Environment = Record<string, string | undefined>;

export interface ProgramOptions {
  cwd?: string;
  /** All that it gets but PATH, so that a developer's own Slack settings never reach it. */
  env?: Environment;
}

/** A child process. It knows nothing of the test runner, so benchmarks and scripts use it too. */
export class Program {
  stdout = '';
  stderr = '';
  readonly child;
  readonly ended: Promise<{ code: number | null; stdout: string; stderr: string }>;

  constructor(command: string, args: string[], { cwd, env }: ProgramOptions = {}) {
    this.child = spawn(command, args, { cwd, env: { PATH: process.env.PATH, ...env } });
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.ended = once(this.child, 'close').then(([code]) => ({
      code,
      stdout: this.stdout,
      stderr: this.stderr,
    }));
  }

  /** Waits for `pattern` on standard output, and returns its first group, or else all of it. */
  async prints(pattern: RegExp) {
    for (let ended = false; ;) {
      const match = pattern.exec(this.stdout);
      if (match) return match[1] ?? match[0];
      if (ended) throw new Error(`It ended without ${pattern}:\n${this.stdout}${this.stderr}`);
      ended = await Promise.race([
        once(this.child.stdout, 'data').then(() => false),
        this.ended.then(() => true),
      ]);
    }
  }

  /** The address that a server says it has. */
  listening() {
    return this.prints(/listening on (\S+)\s/);
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.child.kill(signal);
    return this.ended;
  }
}

/** The settings under which the service takes `sandbox` for real Slack, in Socket Mode. */
export function slackSettings(sandbox: Sandbox): Environment {
  return {
    SLACK_API_URL: sandbox.apiUrl,
    SLACK_BOT_TOKEN: sandbox.botToken,
    SLACK_APP_TOKEN: sandbox.appToken,
    SLACK_CHANNEL: sandbox.channel,
  };
}
