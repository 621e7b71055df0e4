import type { ConversationsRepliesResponse } from '@slack/web-api';
import type { JobResult, WorkOf } from '../../core/jobs.ts';
import { threadWasRead } from '../../service/catch-up.ts';
import type { SlackContext } from '../context.ts';
import type { CardJob } from '../delivery/threads.ts';
import { slackError } from '../failures.ts';
import { replyIn, tombstoneSchema } from './messages.ts';
import { readReply } from './replies.ts';

/** Applies the replies in a card's thread that no event told us of, in the order they were written. */
export async function readThread(
  slack: SlackContext,
  { item, card }: CardJob<WorkOf<'read-thread'>>,
): Promise<JobResult> {
  const { channel, ts } = card;
  let deleted = false;
  for await (const page of slack.api.paginate('conversations.replies', { channel, ts })) {
    for (const message of (page as ConversationsRepliesResponse).messages ?? []) {
      deleted ||= tombstoneSchema.safeParse(message).data?.ts === ts;
      // Whoever Slack now names as its author, the thread is a card's.
      const reply = await replyIn(slack, { ...message, channel, parent_user_id: undefined });
      if (reply && item.tracking.replies?.[reply.ts] === undefined) await readReply(slack, reply);
    }
  }

  await threadWasRead(slack.service, item.id);
  if (deleted) throw slackError('message_not_found');
  return 'done';
}
