import { addAbortSignal } from 'node:stream';
import { text } from 'node:stream/consumers';
import { askApproval } from '../../client/adapters/approval.ts';
import { milliseconds } from '../../client/duration.ts';
import { Handraise } from '../../client/handraise.ts';
import { TimeLimit } from '../../client/timers.ts';
import { SECOND } from '../../core/time.ts';
import {
  type Decision,
  eventIn,
  type HookEvent,
  type HookRequest,
  outputFor,
  requestIn,
} from './protocol.ts';
import { answerQuestions } from './questions.ts';

/** An option that was given no value is `true`. */
interface Flags {
  timeout: string | true;
  workflow?: string | true;
}

/** Claude Code writes its input as it starts the hook. */
const TIME_FOR_INPUT = 5 * SECOND;
/** Beyond the timeout, for a request that hangs. Withdrawing can take five seconds more. */
const OVERTIME = 3 * SECOND;

/** Prints one decision, whatever happens: Claude Code carries on after a hook that merely fails. */
export async function runHook(
  flags: Flags,
  unknown: string[],
  stopped: AbortSignal,
): Promise<void> {
  // Where the input does not say, deny as the event that would otherwise let the tool run.
  let event: HookEvent = 'PreToolUse';
  let decision: Decision;
  try {
    const input = await readInput();
    event = eventIn(input);
    if (unknown.length > 0) throw new Error(`The hook does not take "${unknown.join(' ')}".`);
    decision = await decide(requestIn(input), flags, stopped);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    decision = { approved: false, reason: `Handraise got no answer from a person. ${cause}` };
  }
  console.log(JSON.stringify(outputFor(event, decision)));
}

async function readInput(): Promise<unknown> {
  try {
    const stdin = addAbortSignal(AbortSignal.timeout(TIME_FOR_INPUT), process.stdin);
    return JSON.parse(await text(stdin));
  } catch (cause) {
    throw new Error("The hook expects Claude Code's JSON on standard input.", { cause });
  }
}

async function decide(request: HookRequest, flags: Flags, stopped: AbortSignal): Promise<Decision> {
  const span = milliseconds(String(flags.timeout), '--timeout');
  if (flags.workflow === true) throw new Error('--workflow needs an id.');
  const limit = new TimeLimit(span + OVERTIME, stopped);
  const options = {
    // No `.env` is read: the agent that is asking can write the one in its working directory.
    client: new Handraise({ retryFor: '10s' }),
    timeout: span / SECOND,
    signal: limit.signal,
    workflowId: flags.workflow,
    chainId: request.session_id,
    createdByRole: 'claude-code',
    // The card says how long there is, and closes even if this process is killed outright.
    deadline: { in: (span + OVERTIME) / SECOND, fallback: 'Claude Code is told no.' },
  };
  try {
    const { tool_name: name, tool_input: input, cwd } = request;
    if (name === 'AskUserQuestion') return await answerQuestions(request, options);
    return await askApproval({ name, input, about: { in: cwd } }, options);
  } catch (error) {
    throw limit.caused(error) ? new Error('The service did not reply in time.') : error;
  } finally {
    limit.end();
  }
}
