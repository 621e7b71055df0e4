import { z } from 'zod';
import { cardGone, discardTwinCard } from '../../core/feedback/delivery.ts';
import type { SlackReply } from '../../core/jobs.ts';
import { reviseItem } from '../../service/items.ts';
import { saveReply } from '../../service/replies.ts';
import type { SlackContext } from '../context.ts';
import { referenceIn, referenceTo } from '../views/reference.ts';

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

/** What Slack leaves in the place of a deleted message that has replies. */
export const tombstoneSchema = z.object({ subtype: z.literal('tombstone'), ts: z.string() });

const deletionSchema = z.union([
  z.object({ subtype: z.literal('message_deleted'), channel: z.string(), deleted_ts: z.string() }),
  z
    .object({
      subtype: z.literal('message_changed'),
      channel: z.string(),
      message: tombstoneSchema,
    })
    .transform(({ channel, message }) => ({ channel, deleted_ts: message.ts })),
]);

const cardSchema = z.object({
  channel: z.string(),
  ts: z.string(),
  user: z.string(),
  metadata: z.object({ event_payload: z.object({ card: z.string() }) }),
});

/** Saves what an event says about the app's own messages. Other talk in the channel is not kept. */
export async function saveMessage(slack: SlackContext, event: unknown): Promise<void> {
  const { service } = slack;
  const reply = await replyIn(slack, event);
  if (reply) return saveReply(service, reply);

  const card = cardSchema.safeParse(event).data;
  if (card) return checkForTwin(slack, card);

  const deletion = deletionSchema.safeParse(event).data;
  const item =
    deletion && (await service.store.feedback.byCard(deletion.channel, deletion.deleted_ts));
  if (item) await reviseItem(service, item.id, (draft) => cardGone(draft, deletion.deleted_ts));
}

/** Slack tells us of our own posts too, even of one whose sender never saw it land. */
async function checkForTwin(
  { service, link }: SlackContext,
  posted: z.output<typeof cardSchema>,
): Promise<void> {
  const { id, reference } = referenceIn(posted.metadata.event_payload.card);
  const item = await service.store.feedback.get(id);
  if (
    !item ||
    referenceTo(item) !== reference ||
    posted.user !== (await link.workspace()).botUserId
  )
    return;
  await reviseItem(service, id, (draft) => discardTwinCard(draft, posted));
}

/** The message as a reply, if it may be a person's reply to the app. */
export async function replyIn(
  { link }: SlackContext,
  event: unknown,
): Promise<SlackReply | undefined> {
  const message = replySchema.safeParse(event).data;
  if (!message) return undefined;
  const { botUserId } = await link.workspace();
  if (message.user === botUserId || (message.parent_user_id ?? botUserId) !== botUserId)
    return undefined;

  const { channel, thread_ts: threadTs, ts, user, user_team: userTeam, text } = message;
  const files = message.files.map(({ name, permalink }) => ({ name, url: permalink }));
  return {
    channel,
    threadTs,
    ts,
    user,
    userTeam,
    toApp: message.parent_user_id === botUserId,
    text,
    files,
  };
}
