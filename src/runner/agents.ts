import { existsSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { HumanCallback } from '../client/humans/callback.ts';
import { type AskHuman, Coordinator } from '../client/humans/coordinator.ts';
import { TimeLimit, unlessAborted } from '../client/timers.ts';
import { SetupError } from '../core/errors.ts';
import type { AgentRole } from '../core/run/schema.ts';
import { MINUTE, spanInWords } from '../core/time.ts';
import { AgentFailure } from './answer.ts';
import { type Ended, runCommand } from './command.ts';
import { type Definition, rolesIn } from './definition.ts';

export interface AgentContext {
  role: AgentRole;
  stage: string;
  iteration: number;
  workflowId: string;
  askHuman: AskHuman;
  /** Aborts when the call's time is up, or the run is stopped. */
  signal: AbortSignal;
}

/** Returns its result as text, or a check's answer as an object. */
export type AgentFunction = (
  prompt: string,
  context: AgentContext,
) => string | object | Promise<string | object>;

/** A function or a command line for each role, or a `default` for the rest. */
export type Agents = Partial<Record<AgentRole | 'default', AgentFunction | string>>;

type Environment = Record<string, string | undefined>;
type Assignment = Omit<AgentContext, 'askHuman'>;

interface Member {
  agent: AgentFunction | string;
  /** A plain command, whose exit code is its answer. */
  isCheck: boolean;
  cwd?: string;
  timeout: number;
}

const USUAL_TIMEOUT = 30 * MINUTE;
const TAIL = 4000;

/** Who plays each role. Agents that are given come before the file's commands. */
export class Team {
  readonly #members: Map<AgentRole, Member>;
  readonly #humanCallback?: HumanCallback;
  #coordinator?: Coordinator;

  constructor(definition: Definition, given: Agents = {}, humanCallback?: HumanCallback) {
    const roles = rolesIn(definition);
    this.#members = new Map(roles.map((role) => [role, memberFor(role, definition, given)]));
    this.#humanCallback = humanCallback;
  }

  /** Where the work is done. */
  get cwd(): string | undefined {
    return (this.#members.get('developer') ?? this.#members.get('actor'))?.cwd;
  }

  /** Returns what the agent answered, or throws an `AgentFailure`. */
  async call(prompt: string, assignment: Assignment, env: Environment): Promise<string> {
    const member = this.#members.get(assignment.role);
    if (!member) throw new Error(`The run has no role "${assignment.role}".`);
    const { agent, timeout, cwd, isCheck } = member;
    const limit = new TimeLimit(timeout, assignment.signal);
    const { signal } = limit;
    try {
      if (typeof agent === 'function')
        return await this.#invoke(agent, prompt, { ...assignment, signal });
      const ended = await runCommand(agent, {
        input: isCheck ? '' : prompt,
        cwd,
        env: { ...env, ...variablesFor(assignment) },
        signal,
      });
      return isCheck ? qaAnswerOf(ended) : outputOf(ended);
    } catch (error) {
      assignment.signal.throwIfAborted();
      if (limit.caused(error)) throw new AgentFailure(`No answer within ${spanInWords(timeout)}.`);
      throw error instanceof AgentFailure ? error : new AgentFailure(String(error));
    } finally {
      limit.end();
    }
  }

  async #invoke(agent: AgentFunction, prompt: string, assignment: Assignment): Promise<string> {
    const { role, workflowId, stage: taskId, signal } = assignment;
    const askHuman: AskHuman = (question, suggestions, context) => {
      this.#coordinator ??= new Coordinator({ humanCallback: this.#humanCallback });
      const asker = this.#coordinator.forRole(role);
      return asker.askHuman(question, suggestions, { workflowId, taskId, signal, ...context });
    };
    const answer = await unlessAborted(agent(prompt, { ...assignment, askHuman }), signal);
    return typeof answer === 'string' ? answer : JSON.stringify(answer ?? undefined) || '';
  }
}

/** What agents inherit: nothing with which they could answer for a person, or pose as the app. */
export function agentEnvironment(url: string, agentKey?: string): Environment {
  const inherited = Object.entries(process.env).filter(
    ([name, value = '']) =>
      !/^(SLACK|HANDRAISE)_/i.test(name) && !/\b(xox[a-z]-|xapp-|hr_[\da-f]{56})/.test(value),
  );
  // Empty rather than absent, so that the command does not fall back on a key in `.env`.
  return { ...Object.fromEntries(inherited), HANDRAISE_URL: url, HANDRAISE_KEY: agentKey ?? '' };
}

function memberFor(role: AgentRole, { commands }: Definition, given: Agents): Member {
  const { command, cwd, timeout = USUAL_TIMEOUT } = { ...commands.default, ...commands[role] };
  const chosen = given[role] ?? given.default;
  const check = role === 'qa' && !chosen ? commands.qa?.check : undefined;
  const agent = chosen ?? check ?? command;
  if (!agent) {
    throw new SetupError(
      `No agent is set for the role ${role}. Pass --agent COMMAND, or put "default: COMMAND" under "agents" in the file.`,
    );
  }
  if (cwd && !existsSync(cwd))
    throw new SetupError(`There is no folder ${cwd}, the ${role}'s cwd.`);
  return { agent, isCheck: check !== undefined, cwd, timeout };
}

function variablesFor({ role, stage, iteration, workflowId }: Assignment): Environment {
  return {
    HANDRAISE_ROLE: role,
    HANDRAISE_STAGE: stage,
    HANDRAISE_ITERATION: String(iteration),
    HANDRAISE_WORKFLOW: workflowId,
  };
}

function outputOf({ exitCode, stdout, stderr }: Ended): string {
  if (exitCode === 0) return stdout;
  const how = exitCode === undefined ? 'was killed' : `exited with code ${exitCode}`;
  throw new AgentFailure(`The command ${how}.\n\n${tailOf(stderr || stdout)}`.trim());
}

function qaAnswerOf(ended: Ended): string {
  const { exitCode, stdout, stderr } = ended;
  // With these the shell says that it could not run the check, which is no verdict on the work.
  if (exitCode === undefined || exitCode === 126 || exitCode === 127) return outputOf(ended);
  if (exitCode === 0) return JSON.stringify({ result: 'PASS' });
  const failures = [`The check exited with code ${exitCode}.`, tailOf(stdout), tailOf(stderr)];
  return JSON.stringify({ result: 'FAIL', failures: failures.filter(Boolean) });
}

function tailOf(output: string): string {
  return stripVTControlCharacters(output.slice(-TAIL)).trim();
}
