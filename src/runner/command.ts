import { execa } from 'execa';
import { SECOND } from '../core/time.ts';

export interface Ended {
  /** Absent if a signal ended it, or it never started. */
  exitCode?: number;
  stdout: string;
  stderr: string;
}

interface CommandOptions {
  input: string;
  cwd?: string;
  env: Record<string, string | undefined>;
  signal: AbortSignal;
}

const GRACE = 2 * SECOND;

/**
 * Runs `$1` beside a watchdog that reads from descriptor 3. That closes when the runner dies, even
 * by SIGKILL, so no agent goes on editing files beside the one that a resumed run starts.
 */
const WATCHED = `(trap '' TERM; read _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec sh -c "$1" 3<&-`;

/** Runs a command line in a process group of its own, none of which outlives the call. */
export async function runCommand(
  command: string,
  { input, cwd, env, signal }: CommandOptions,
): Promise<Ended> {
  signal.throwIfAborted();
  const child = execa('sh', ['-c', WATCHED, 'sh', command], {
    input,
    cwd,
    env,
    extendEnv: false,
    detached: true,
    reject: false,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const signalGroup = (name: NodeJS.Signals): void => {
    try {
      if (child.pid) process.kill(-child.pid, name);
    } catch {
      // The whole group has ended already.
    }
  };
  let lastResort: NodeJS.Timeout | undefined;
  const stop = (): void => {
    signalGroup('SIGTERM');
    lastResort = setTimeout(() => {
      signalGroup('SIGKILL');
      // A process that left the group may still hold these open.
      child.stdout.destroy();
      child.stderr.destroy();
    }, GRACE);
  };
  signal.addEventListener('abort', stop);
  // What it left running would keep its output open for ever.
  child.once('exit', () => signalGroup('SIGKILL'));

  const { exitCode, stdout, stderr, originalMessage } = await child;
  signal.removeEventListener('abort', stop);
  clearTimeout(lastResort);
  signal.throwIfAborted();
  return { exitCode, stdout: stdout ?? '', stderr: stderr || (originalMessage ?? '') };
}
