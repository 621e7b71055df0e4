import type { JobResult, WorkOf } from '../../core/jobs.ts';
import type { SlackContext } from '../context.ts';
import { failureOf } from '../failures.ts';

const GONE_ALREADY = [
  'message_not_found',
  'thread_not_found',
  'file_not_found',
  'file_deleted',
  'channel_not_found',
];

function unlessGone(error: unknown): undefined {
  if (GONE_ALREADY.includes(failureOf(error)?.code ?? '')) return undefined;
  throw error;
}

/** Deletes a message of the app's, and the app's messages and files in its thread. An item's card stays. */
export async function eraseThread(
  { api, link, service }: SlackContext,
  { feedbackId, channel, ts }: WorkOf<'erase'>,
): Promise<JobResult> {
  const { botUserId } = await link.workspace();
  const card = (await service.store.feedback.get(feedbackId))?.tracking.card;
  let cursor: string | undefined;
  do {
    const page = await api.conversations
      .replies({ channel, ts, cursor, limit: 200 })
      .catch(unlessGone);
    const ours = page?.messages?.filter((message) => message.user === botUserId) ?? [];
    // Replies first, so that their parent leaves no tombstone behind.
    for (const message of ours.toReversed()) {
      for (const { id: file } of message.files ?? [])
        if (file) await api.files.delete({ file }).catch(unlessGone);
      const isCard = card?.channel === channel && card.ts === message.ts;
      if (message.ts && !isCard)
        await api.chat.delete({ channel, ts: message.ts }).catch(unlessGone);
    }
    cursor = page?.response_metadata?.next_cursor;
  } while (cursor);
  return 'done';
}
