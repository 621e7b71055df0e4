import { Command, type Interrupt, isInterrupted } from '@langchain/langgraph';
import { z } from 'zod';
import { HandraiseError } from '../errors.ts';
import { Handraise } from '../handraise.ts';
import { NoAnswerError } from '../humans/callback.ts';
import type { NewFeedback } from '../resources/feedback.ts';
import { askApproval } from './approval.ts';
import { type AdapterOptions, keyFrom } from './asking.ts';

const actionSchema = z.object({
  name: z.string(),
  args: z.unknown(),
  description: z.string().optional(),
});

// The two forms in which `humanInTheLoopMiddleware` interrupts: `per_call` and `batched`.
const callSchema = actionSchema.extend({ type: z.literal('tool_approval') });
const batchSchema = z.object({ actionRequests: z.array(actionSchema) });

const questionSchema = z.union([
  z.string().transform((content) => ({ content })),
  z.looseObject({ content: z.string() }),
]);

const OWN_DESCRIPTION = /(^Tool execution requires approval)?\n\nTool: .*/s;

type Decision = { type: 'approve' } | { type: 'reject'; message: string };

/**
 * Puts each interrupt in a graph's result to a person. Returns the command that resumes the graph,
 * or nothing if it is not interrupted. However often it is called, an interrupt has one card.
 */
export async function answerInterrupts(
  result: unknown,
  options: AdapterOptions = {},
): Promise<Command<unknown, never, never> | undefined> {
  const interrupts = isInterrupted(result) ? result.__interrupt__ : [];
  if (interrupts.length === 0) return undefined;

  const answers = interrupts.map(async (interrupt) => [
    interrupt.id,
    await answer(interrupt, options),
  ]);
  // One that fails must not leave the others waiting behind the caller's back.
  await Promise.allSettled(answers);
  return new Command({ resume: Object.fromEntries(await Promise.all(answers)) });
}

async function answer({ id, value }: Interrupt, options: AdapterOptions): Promise<unknown> {
  if (id === undefined) {
    throw new HandraiseError(
      'invalid',
      'This interrupt has no id. Pass the result of the graph unchanged.',
    );
  }
  const call = callSchema.safeParse(value).data;
  if (call) return decide(call, options, [id]);

  const actions = batchSchema.safeParse(value).data?.actionRequests;
  if (actions) {
    const decisions = actions.map((action, index) => decide(action, options, [id, index]));
    return { decisions: await Promise.all(decisions) };
  }

  const question = questionSchema.safeParse(value).data;
  if (question) return ask({ idempotencyKey: await keyFrom(id, question), ...question }, options);
  const message =
    'This interrupt is not a question. Give interrupt() a string, or an object such as { content, options }.';
  throw new HandraiseError('invalid', message);
}

async function decide(
  { name, args: input, description }: z.output<typeof actionSchema>,
  options: AdapterOptions,
  occasion: unknown[],
): Promise<Decision> {
  // The middleware's own description only says the call again.
  const about = { about: description?.replace(OWN_DESCRIPTION, '') || undefined };
  const { approved, reason } = await askApproval({ name, input, about }, options, occasion);
  return approved ? { type: 'approve' } : { type: 'reject', message: reason };
}

/** A node could take any value for an answer, so with none the graph stays paused, and the card open. */
async function ask(
  question: NewFeedback,
  { client = new Handraise(), ...options }: AdapterOptions,
): Promise<unknown> {
  const result = await client.ask({ ...options, ...question });
  if (result.outcome === 'unanswered') throw new NoAnswerError(result.reason, result.item);
  // No text could say whether a review was approved, so its node gets the whole result.
  return result.outcome === 'answered' ? result.answer : result;
}
