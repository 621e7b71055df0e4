import { join } from 'node:path';
import { milliseconds } from '../../client/duration.ts';
import { hasTerminal } from '../../client/humans/prompts.ts';
import { loadDefinition } from '../../runner/load.ts';
import { idOf, runDefinition, type RunOptions, type RunResult } from '../../runner/run.ts';
import type { RunEvent } from '../../runner/session.ts';
import { eject, shippedPipeline } from '../../runner/shipped.ts';
import { misuse } from '../client/input.ts';
import { EXIT, type Format, notice, print } from '../client/output.ts';
import { interruption } from '../stopping.ts';
import { askInTerminal, turnQuestionsAway } from './attendant.ts';
import { showLive } from './live.ts';
import { hasService, withService } from './service.ts';
import { fileMeant } from './tasks.ts';

type Human = 'slack' | 'terminal' | 'batch';

interface Flags extends Format, Pick<RunOptions, 'id' | 'from' | 'new' | 'out' | 'timeout'> {
  idea?: string | true;
  change?: string | true;
  agent?: string;
  human?: Human;
  eject?: string;
}

const INTERRUPTED = 130;
const NEEDS_HUMAN_KEY =
  '--human terminal answers with HANDRAISE_KEY, which is an agent key. Use a human key, or --human slack.';

export async function run(target: string | undefined, flags: Flags): Promise<void> {
  if (flags.eject !== undefined) {
    eject(flags.eject);
    return notice(`Edit them, then: handraise run ${join(flags.eject, 'idea.yml')} --idea TEXT`);
  }
  const definition = loadDefinition(fileFor(target, flags), (message) =>
    showLive({ type: 'warning', message }),
  );
  const human = humanFor(flags);
  const id = idOf(definition, flags);
  const text = flags.idea ?? flags.change;
  if (flags.timeout !== undefined) milliseconds(flags.timeout, '--timeout');

  const stop = interruption();
  const { signal } = stop;
  try {
    const result = await withService(async ({ client, person }) => {
      const attending =
        human === 'terminal'
          ? askInTerminal(person, id, signal)
          : !hasService() && turnQuestionsAway(client, id, signal);
      if (attending)
        attending.then(
          () => stop.abort(),
          (error) => stop.abort(error),
        );
      const options = {
        ...flags,
        client,
        signal,
        agents: { default: flags.agent },
        input: typeof text === 'string' ? text : undefined,
        timeout: human === 'batch' ? 0 : flags.timeout,
        onEvent(event: RunEvent): void {
          const asAgent = event.type === 'started' && event.run.agentKey && person === client;
          if (asAgent && human === 'terminal') throw misuse(NEEDS_HUMAN_KEY);
          showLive(event);
        },
      };
      return runDefinition(definition, options).finally(() => stop.abort());
    });
    conclude(result, flags);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
    notice('\nStopped. Run it again to resume.');
    process.exitCode = INTERRUPTED;
  }
}

function fileFor(target: string | undefined, { idea, change }: Flags): string {
  if (target !== undefined) return fileMeant(target);
  if (idea !== undefined) return shippedPipeline('idea');
  if (change !== undefined) return shippedPipeline('change');
  throw misuse("Say what to run: a file, a task's id, --idea TEXT or --change TEXT.");
}

function humanFor({ human }: Flags): Human {
  if (human === 'slack' && !hasService()) {
    throw misuse('--human slack needs a service. Set HANDRAISE_URL and HANDRAISE_KEY.');
  }
  const chosen = human ?? (hasService() ? 'slack' : 'terminal');
  if (chosen !== 'terminal' || hasTerminal()) return chosen;
  notice('There is no terminal to ask in, so the run will stop where it needs a person.');
  return 'batch';
}

/** Standard output gets the finished work, and nothing that could be taken for it. */
function conclude(result: RunResult, format: Format): void {
  const { id, outcome, reason, work, calls, folder } = result;
  const resumable = outcome === 'dismissed' || outcome === 'unanswered';
  const ending = reason ?? `"${id}" has finished.`;
  notice(`\n${ending}${resumable ? ' Run it again to resume.' : ''}`);
  notice(`Calls made: ${calls}. The artifacts are in ${folder}.`);
  print(format, result, work);
  if (outcome === 'finished') return;
  process.exitCode = outcome === 'unanswered' ? EXIT.unanswered : EXIT.refused;
}
