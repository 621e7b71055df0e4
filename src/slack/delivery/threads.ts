import type { Card, Item } from '../../core/feedback/item.ts';
import { canBeAnswered } from '../../core/feedback/respond.ts';
import type { Job, JobResult, WorkOf } from '../../core/jobs.ts';
import { reviseItem } from '../../service/items.ts';
import type { SlackContext } from '../context.ts';
import { previousDraft } from '../drafts.ts';
import { failureOf, slackError } from '../failures.ts';
import type { Message } from '../views/blocks.ts';
import { renderNote, renderOffer } from '../views/thread.ts';
import { wholeTexts } from '../views/whole-text.ts';
import {
  findEarlier,
  hasMarker,
  markerOf,
  type Place,
  post,
  shrinkingIfRefused,
} from './outbox.ts';

/** A job for an item that has a card. */
export interface CardJob<W extends Job['work']> {
  job: Job<W>;
  item: Item;
  card: Card;
}

export function threadOf({ channel, ts }: Card): Place {
  return { channel, threadTs: ts };
}

/** Posts the job's one message, unless an earlier attempt did. Returns its `ts`. */
export async function postOnce(
  { api }: SlackContext,
  job: Job,
  place: Place,
  message: Message,
  alsoToChannel = false,
): Promise<string> {
  const marker = markerOf(job);
  const earlier = await findEarlier(api, job, place, hasMarker(marker));
  if (earlier) return earlier;
  const { ts, inThread } = await post(api, place, message, { marker }, alsoToChannel);
  if (!place.threadTs || inThread) return ts;
  // Slack puts a reply to a deleted message in the channel, where it makes no sense.
  await api.chat.delete({ channel: place.channel, ts });
  throw slackError('thread_not_found');
}

export async function postNote(
  slack: SlackContext,
  { job, item, card }: CardJob<WorkOf<'post-note'>>,
): Promise<JobResult> {
  const part = job.work.note;
  const note = item.notes[part];
  if (!note || item.erasedAt) return 'skipped';
  const cut = await shrinkingIfRefused(async (scale) => {
    const { message, cut } = renderNote(note, scale);
    await postOnce(slack, job, threadOf(card), message);
    return cut;
  });
  if (cut)
    await reviseItem(slack.service, item.id, (draft) =>
      draft.queue({ kind: 'upload', feedbackId: item.id, part }, part),
    );
  return 'done';
}

export async function upload(
  { api, service }: SlackContext,
  { job, item, card }: CardJob<WorkOf<'upload'>>,
): Promise<JobResult> {
  if (item.erasedAt) return 'skipped';
  const texts = wholeTexts(item, job.work.part, await previousDraft(service, item));
  const earlier = await findEarlier(api, job, threadOf(card), ({ files = [] }) =>
    files.some((file) => file.name === texts[0]?.filename),
  );
  if (earlier) return 'done';
  await api.filesUploadV2({
    channel_id: card.channel,
    thread_ts: card.ts,
    file_uploads: texts.map((text) => ({ ...text, title: text.filename })),
  });
  return 'done';
}

export async function markAnswer(
  { api }: SlackContext,
  { job, card }: CardJob<WorkOf<'mark-answer'>>,
): Promise<JobResult> {
  try {
    await api.reactions.add({
      channel: card.channel,
      timestamp: job.work.ts,
      name: 'white_check_mark',
    });
  } catch (error) {
    // It is marked already, or its author has deleted it.
    if (!['already_reacted', 'message_not_found'].includes(failureOf(error)?.code ?? ''))
      throw error;
  }
  return 'done';
}

export async function offerAnswer(
  slack: SlackContext,
  { job, item, card }: CardJob<WorkOf<'offer-answer'>>,
): Promise<JobResult> {
  if (!canBeAnswered(item)) return 'skipped';
  return whisper(slack, threadOf(card), job.work.user, renderOffer(item, job.work.ts));
}

/** Shows a message to one person. Slack keeps no such message, so it is tried once, if it can be. */
export async function whisper(
  { api, service }: SlackContext,
  { channel, threadTs }: Place,
  user: string,
  message: Message,
): Promise<JobResult> {
  try {
    await api.chat.postEphemeral({ ...message, channel, user, thread_ts: threadTs });
  } catch (error) {
    const failure = failureOf(error);
    if (!failure || failure.kind === 'rate-limit' || failure.kind === 'not-applied') throw error;
    service.log.warn({ user, code: failure.code }, 'Could not show a private notice.');
  }
  return 'done';
}
