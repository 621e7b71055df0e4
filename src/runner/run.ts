import { hash } from 'node:crypto';
import { basename, join } from 'node:path';
import type { Duration } from '../client/duration.ts';
import { Handraise } from '../client/handraise.ts';
import type { HumanCallback } from '../client/humans/callback.ts';
import { invalid } from '../core/errors.ts';
import { fold } from '../core/input/nearest.ts';
import { cut } from '../core/markdown.ts';
import { callsIn } from '../core/run/history.ts';
import { agentEnvironment, type Agents, Team } from './agents.ts';
import type { Definition, Stage } from './definition.ts';
import { drive } from './engine.ts';
import { Ledger } from './ledger.ts';
import { loadDefinition } from './load.ts';
import type { RunFile } from './schema.ts';
import { Halt, type RunEvent, type Session } from './session.ts';
import { inherit, unless } from './workflow.ts';
import { fileNameOf, HOME, prepareHome, Workspace } from './workspace.ts';

export interface RunOptions {
  /** Default: `new Handraise()`. */
  client?: Handraise;
  /** They come before the commands in the file. */
  agents?: Agents;
  /** Answers what functions put to their `askHuman`. Reviews always go through the service. */
  humanCallback?: HumanCallback;
  /** The run's, and its workflow's. Default: the file's, or else the working directory's name. */
  id?: string;
  /** What a pipeline starts from, such as the idea. Default: what the run was started with. */
  input?: string;
  /** Go on from this stage. */
  from?: string;
  /** Start afresh. */
  new?: boolean;
  /** The folder for copies of the artifacts. Default: `.handraise/runs/ID`. */
  out?: string;
  /** How long to wait for each answer of a person. Default: for ever. */
  timeout?: Duration;
  /** Stops the run, which then rejects with the signal's reason and can be resumed. */
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
}

export interface RunResult {
  id: string;
  /** After `dismissed` and `unanswered`, running it again resumes it. */
  outcome: 'finished' | 'aborted' | 'dismissed' | 'unanswered';
  /** Why it did not finish. */
  reason?: string;
  /** The last stage's artifact, with any edit. Only a finished run has it. */
  work?: string;
  calls: number;
  folder: string;
}

export async function run(given: string | RunFile, options: RunOptions = {}): Promise<RunResult> {
  const warn = (message: string): void =>
    options.onEvent ? options.onEvent({ type: 'warning', message }) : console.warn(message);
  return runDefinition(loadDefinition(given, warn), options);
}

export function idOf(definition: Definition, { id }: Pick<RunOptions, 'id'>): string {
  return id ?? definition.id ?? basename(process.cwd());
}

export async function runDefinition(
  definition: Definition,
  options: RunOptions,
): Promise<RunResult> {
  const from = options.from === undefined ? undefined : stageMeant(definition, options.from);
  const session = await openSession(definition, options);
  const { id, ledger, workspace } = session;
  const resultOf = (outcome: RunResult['outcome'], rest: Partial<RunResult>): RunResult => ({
    id,
    outcome,
    ...rest,
    calls: callsIn(ledger.steps),
    folder: workspace.folder,
  });

  try {
    session.tell({ type: 'started', run: ledger.started });
    const status = await drive(session, from);
    const reason = status === 'aborted' ? 'A person turned the work down.' : undefined;
    await ledger.close({ status, reason, current: undefined, waitingFor: undefined });
    const work = ledger.steps.findLast((step) => step.work)?.work;
    return resultOf(status, reason ? { reason } : { work });
  } catch (error) {
    const reason = ledger.signal.aborted ? 'It was interrupted.' : cut(messageOf(error), 2000);
    const dismissed = error instanceof Halt && error.outcome === 'dismissed';
    // A run whose card is still open goes on waiting, with or without a runner.
    const stops = dismissed || ledger.status === 'running';
    await ledger.close(stops ? { status: 'stopped', reason, waitingFor: undefined } : {});
    if (error instanceof Halt) return resultOf(error.outcome, { reason });
    throw error;
  }
}

async function openSession(definition: Definition, options: RunOptions): Promise<Session> {
  const { client = new Handraise(), signal, timeout, onEvent: tell = () => {} } = options;
  const { stages, loop, maxReplans, title, follows, needsInput } = definition;
  const id = idOf(definition, options);
  const team = new Team(definition, options.agents, options.humanCallback);
  const inheritance = await inherit(client, id, definition, signal);
  if (options.out === undefined) await prepareHome();
  const folder = options.out ?? join(HOME, 'runs', fileNameOf(id));

  // Without the agents, so that a run can be resumed once a broken command is mended.
  const fingerprint = hash('sha256', JSON.stringify([stages, loop, maxReplans]));
  const input =
    options.input?.trim() || (needsInput ? await earlierInput(client, id, fingerprint) : undefined);
  const start = { fingerprint, title, input, follows, new: options.new };
  const ledger = await Ledger.open(client, id, start, signal);
  const { url, key } = client.connection;
  const env = agentEnvironment(url, ledger.started.agentKey ? key : undefined);
  const workspace = new Workspace(
    team.cwd ?? '.',
    folder,
    stages.map(({ artifact }) => artifact),
  );
  return { id, definition, client, ledger, team, env, workspace, inheritance, timeout, tell };
}

async function earlierInput(client: Handraise, id: string, fingerprint: string): Promise<string> {
  const earlier = await client.runs.get(id).catch(unless('not_found'));
  if (earlier?.input && earlier.fingerprint === fingerprint) return earlier.input;
  const message = `"${id}" has no such run to resume. Give the text: --idea TEXT or --change TEXT.`;
  throw invalid({ path: '', message });
}

function stageMeant({ stages }: Definition, written: string): Stage {
  const stage = stages.find(({ name }) => fold(name) === fold(written));
  if (stage) return stage;
  const names = stages.map(({ name }) => name).join(', ');
  throw invalid({ path: 'from', message: `There is no stage "${written}". Use one of: ${names}.` });
}

function messageOf(error: unknown): string {
  return (error instanceof Error && error.message) || String(error);
}
