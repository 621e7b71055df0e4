import {
  type AdapterOptions,
  askOrWithdraw,
  wholeAnswer,
  whyUnanswered,
} from '../../client/adapters/asking.ts';
import type { NewFeedback } from '../../client/resources/feedback.ts';
import { type Decision, type HookRequest, type Question, questionsIn } from './protocol.ts';

/** AskUserQuestion: a card for each question. Claude needs every answer, so one that fails ends the rest. */
export async function answerQuestions(
  request: HookRequest,
  options: AdapterOptions & { signal: AbortSignal },
): Promise<Decision> {
  const failed = new AbortController();
  const signal = AbortSignal.any([options.signal, failed.signal]);
  const answers = new Map<string, string>();

  const asked = questionsIn(request).map(async (question) => {
    const result = await askOrWithdraw(itemFor(question), { ...options, signal });
    if (result.outcome !== 'answered') throw new Error(whyUnanswered(result));
    answers.set(question.question, wholeAnswer(result));
  });
  await Promise.all(asked.map((asking) => asking.catch((error) => failed.abort(error))));
  failed.signal.throwIfAborted();

  const updatedInput = { ...request.tool_input, answers: Object.fromEntries(answers) };
  return { approved: true, reason: 'Answered through Handraise.', updatedInput };
}

function itemFor({ question, header, options, multiSelect }: Question): NewFeedback {
  const content = header?.trim() ? `**${header.trim()}**\n\n${question}` : question;
  return { content, type: 'clarification', options, multiSelect };
}
