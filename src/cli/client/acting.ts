import type { Handraise } from '../../client/handraise.ts';
import { labelNamed } from '../../core/feedback/item.ts';
import type { Answer } from '../../core/feedback/requests.ts';
import { connect } from './connect.ts';
import { givenText, misuse, readText, requiredText } from './input.ts';
import { type Format, print } from './output.ts';

interface TextFlags extends Format {
  file?: string;
}

interface RespondFlags extends TextFlags, Pick<Answer, 'decision'> {
  option?: string[];
  edited?: string;
}

export async function respond(
  id: string,
  text: string | undefined,
  flags: RespondFlags,
): Promise<void> {
  const { file, option, edited, decision = edited === undefined ? undefined : 'edit' } = flags;
  const isChoice = option !== undefined || decision !== undefined;
  const content = await (isChoice ? givenText(text, file) : requiredText(text, file));
  const editedContent = edited === undefined ? undefined : await readText(edited);
  const handraise = connect();
  const answer = isChoice
    ? { content, selectedOptions: option, decision, editedContent }
    : await answerInWords(handraise, id, content);
  const item = await handraise.feedback.respond(id, answer);
  print(flags, item, `${item.id} is ${item.outcome}.`);
}

/** As in a Slack thread, an answer that is just an option's label picks it. Never on a review. */
async function answerInWords(handraise: Handraise, id: string, text = ''): Promise<Answer> {
  const item = await handraise.feedback.get(id);
  if (item.artifact) throw misuse(`${item.id} is a review. Add --decision, or --edited.`);
  const selectedOption = labelNamed(item, text);
  return selectedOption === undefined ? { content: text } : { selectedOption };
}

export async function acknowledge(id: string, flags: Format & { for?: string }): Promise<void> {
  const item = await connect().feedback.acknowledge(id, { for: flags.for });
  print(flags, item, `${item.id} is acknowledged.`);
}

export async function dismiss(id: string, flags: Format & { note?: string }): Promise<void> {
  const item = await connect().feedback.dismiss(id, { note: flags.note });
  print(flags, item, `${item.id} is dismissed.`);
}

export async function withdraw(id: string, flags: Format & { note?: string }): Promise<void> {
  const item = await connect().feedback.withdraw(id, { note: flags.note });
  print(flags, item, `${item.id} is withdrawn.`);
}

export async function erase(id: string, flags: Format): Promise<void> {
  const item = await connect().feedback.erase(id);
  print(flags, item, `${item.id} is erased. If it held a secret, change that secret too.`);
}

export async function note(id: string, text: string | undefined, flags: TextFlags): Promise<void> {
  const item = await connect().feedback.note(id, { content: await requiredText(text, flags.file) });
  print(flags, item, `Added a note to ${item.id}.`);
}

interface CorrectFlags extends TextFlags {
  change?: string[];
  context?: string;
  supersedes?: number[];
}

export async function correct(
  workflowId: string,
  taskId: string,
  issue: string | undefined,
  flags: CorrectFlags,
): Promise<void> {
  const correction = await connect().tasks.correct(workflowId, taskId, {
    issue: await requiredText(issue, flags.file),
    requiredChanges: flags.change,
    context: flags.context,
    supersedes: flags.supersedes,
  });
  print(flags, correction, `Correction ${correction.number} of ${taskId} is ${correction.status}.`);
}
