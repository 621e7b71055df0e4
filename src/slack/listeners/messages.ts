import { z } from 'zod';
import { saveReply } from '../../service/replies.ts';
import type { SlackContext } from '../context.ts';

/** Fits only a person's new message in a thread: no bot's, no edit, no join. */
const replySchema = z
  .object({
    type: z.literal('message'),
    subtype: z.enum(['thread_broadcast', 'file_share']).optional(),
    bot_id: z.null().optional(),
    channel: z.string(),
    thread_ts: z.string(),
    ts: z.string(),
    user: z.string(),
    user_team: z.string().optional(),
    parent_user_id: z.string().optional(),
    text: z.string().default(''),
    files: z
      .array(z.object({ name: z.string().default('file'), permalink: z.string().optional() }))
      .default([]),
  })
  .refine((message) => message.thread_ts !== message.ts);

/** Saves an event if it is a reply to the app. What else is said in the channel is not kept. */
export async function saveMessage({ service, link }: SlackContext, event: unknown): Promise<void> {
  const message = replySchema.safeParse(event).data;
  if (!message) return;
  const { botUserId } = await link.workspace();
  if (message.user === botUserId || (message.parent_user_id ?? botUserId) !== botUserId) return;

  const { channel, thread_ts: threadTs, ts, user, user_team: userTeam, text } = message;
  const files = message.files.map(({ name, permalink }) => ({ name, url: permalink }));
  const toApp = message.parent_user_id === botUserId;
  await saveReply(service, { channel, threadTs, ts, user, userTeam, toApp, text, files });
}
