import type { Actor } from '../core/access.ts';
import { Refusal } from '../core/errors.ts';
import { addNote } from '../core/feedback/notes.ts';
import { answerWithReply, applyReply, type Reply } from '../core/feedback/replies.ts';
import type { Answer } from '../core/feedback/requests.ts';
import { jobForReply, type SlackReply } from '../core/jobs.ts';
import { act, respondToFeedback } from './actions.ts';
import type { Service } from './service.ts';

/** Saves a reply as a job. Only then may Slack be told that it arrived. */
export async function saveReply({ store }: Service, reply: SlackReply): Promise<void> {
  await store.commit({ jobs: [jobForReply(reply, { kind: 'read-reply', reply })] });
}

export async function takeReply(
  service: Service,
  actor: Actor,
  id: string,
  reply: Reply,
): Promise<void> {
  await act(service, { actor }, id, [], (draft, actor) =>
    applyReply(draft, actor, reply, service.policy),
  );
}

export async function sendReplyAsAnswer(
  service: Service,
  actor: Actor,
  id: string,
  ts: string,
): Promise<void> {
  await act(service, { actor }, id, [], (draft, actor) => answerWithReply(draft, actor, ts));
}

/** Queues a private word to a reply's author. */
export async function tellAuthor(
  { store }: Service,
  reply: SlackReply,
  text: string,
): Promise<void> {
  const { channel, threadTs, user } = reply;
  await store.commit({
    jobs: [jobForReply(reply, { kind: 'tell', channel, threadTs, user, text })],
  });
}

/** An answer came too late, but nothing that was typed is lost. */
export class KeptAsNote extends Refusal {}

/** Answers with what a person typed. If that comes too late, it is refused but kept as a note. */
export async function respondOrNote(
  service: Service,
  actor: Actor,
  id: string,
  answer: Answer,
): Promise<void> {
  try {
    await respondToFeedback(service, { actor }, id, answer);
  } catch (error) {
    const { content } = answer;
    const late = error instanceof Refusal && ['already_resolved', 'withdrawn'].includes(error.code);
    if (!late) throw error;
    if (content)
      await act(service, { actor }, id, [], (draft) => addNote(draft, actor, { content }));
    throw new KeptAsNote(
      error.code,
      `${error.message}${content ? ' What you wrote is kept as a note.' : ''}`,
    );
  }
}
