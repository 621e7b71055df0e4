import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { run, type RunOptions } from '../../src/index.ts';
import { startClients } from '../client/setup.ts';
import { scratchFolder } from '../support/scratch.ts';
import type { StoryOptions } from '../support/story.ts';

/** Text to print, an object to print as JSON, or shell code to run. */
type Reply = string | { sh: string } | object;

/** By role or by `stage.role`: the replies to its successive calls, of which the last repeats. */
export type Script = Record<string, Reply | Reply[]>;

const AGENT = `here=$(dirname "$0"); who="$HANDRAISE_STAGE.$HANDRAISE_ROLE"
[ -e "$here/$who.1" ] || who=$HANDRAISE_ROLE
echo "$who" >> "$here/calls"
turn=$(grep -cxF "$who" "$here/calls")
cat > "$here/$who.$turn.prompt"
while [ ! -e "$here/$who.$turn" ] && [ "$turn" -gt 1 ]; do turn=$((turn - 1)); done
. "$here/$who.$turn"
`;

/** One shell script that plays every role, and keeps each prompt that it gets. */
export function scripted(script: Script) {
  const folder = scratchFolder();
  const read = (name: string) =>
    existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '';
  writeFileSync(join(folder, 'agent'), AGENT);
  for (const [who, replies] of Object.entries(script)) {
    for (const [index, reply] of [replies].flat().entries()) {
      writeFileSync(join(folder, `${who}.${index + 1}`), reply.sh ?? printing(reply));
    }
  }
  return {
    command: `sh ${join(folder, 'agent')}`,
    calls: () => read('calls').split('\n').filter(Boolean),
    prompt: (who: string, turn = 1) => read(`${who}.${turn}.prompt`),
  };
}

export function printing(reply: string | object) {
  return `cat <<'END'\n${typeof reply === 'string' ? reply : JSON.stringify(reply)}\nEND\n`;
}

export const TASK = { id: 'limiter', prompt: 'Write a token bucket.', loop: {} };
export const PASSING = { developer: 'the work', reviewer: { score: 0.9 }, qa: { result: 'PASS' } };

/** The service, scripted agents, and a folder for them to work in. */
export async function startRunner(script: Script, options?: StoryOptions) {
  const clients = await startClients(options);
  const agents = scripted(script);
  const cwd = join(clients.story.folder, 'project');
  const out = join(clients.story.folder, 'artifacts');
  mkdirSync(cwd);
  const ended = new AbortController();
  onTestFinished(() => ended.abort());

  /** Runs until it is over or needs a person, as `--human batch` does. */
  function go(file, changes: RunOptions = {}) {
    const usual = { command: agents.command, cwd, ...file.agents?.default };
    const given =
      typeof file === 'string' ? file : { ...file, agents: { ...file.agents, default: usual } };
    return run(given, { client: clients.agent, out, timeout: 0, signal: ended.signal, ...changes });
  }

  return {
    ...clients,
    agents,
    cwd,
    out,
    go,
    cards: async () => (await clients.person.feedback.list()).items.toReversed(),
    /** A person answers the open card. */
    answer: async (answer: object) =>
      clients.person.feedback.respond((await clients.asked()).id, answer),
  };
}

/** A killed process may linger as a zombie where nothing reaps it. */
export function isRunning(pid: string) {
  try {
    process.kill(Number(pid), 0);
    return (
      process.platform !== 'linux' ||
      !/\) Z /.test(readFileSync(`/proc/${Number(pid)}/stat`, 'utf8'))
    );
  } catch {
    return false;
  }
}
