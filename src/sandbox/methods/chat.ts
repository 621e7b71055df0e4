import { z } from 'zod';
import { APP } from '../manifest.ts';
import { refuse } from '../refusal.ts';
import type { Block } from '../validation/blocks.ts';
import { contentArguments, parseContent, type Content } from '../validation/message.ts';
import { flag, fromJson, parseOr } from '../validation/parse.ts';
import type { Metadata } from '../workspace/messages.ts';
import { wireMessage } from '../workspace/wire.ts';
import { method, TIER } from './method.ts';

const scope = 'chat:write';
const channel = z.string();
const ts = z.string();
const message = contentArguments.extend({ channel, metadata: z.unknown().optional() });

const metadataShape = z.object({
  event_type: z.string().min(1),
  event_payload: z.record(z.string(), z.unknown()),
});

/** A badly named event type costs the metadata, not the message. */
function readMetadata(input: unknown): { metadata?: Metadata; warning?: string } {
  if (input === undefined) return {};
  const metadata = parseOr('invalid_metadata_format', metadataShape, fromJson(input));
  return /^[\w-]+$/.test(metadata.event_type)
    ? { metadata }
    : { warning: 'invalid_metadata_schema' };
}

/** Long text without blocks arrives as several messages. */
function split(content: Content): Content[] {
  const pieces = content.blocks.length > 0 ? null : content.text.match(/[^]{1,4000}/gu);
  return pieces?.map((text) => ({ ...content, text })) ?? [content];
}

const isRichText = ({ type }: Block): boolean => type === 'rich_text';

export const chat = {
  'chat.postMessage': method(
    { scope, rate: 'per-channel' },
    message.extend({ thread_ts: ts.optional(), reply_broadcast: flag }),
    (args, workspace) => {
      const channel = workspace.directory.destination(args.channel).id;
      const { metadata, warning } = readMetadata(args.metadata);
      const posted = split(parseContent(args, 'post')).map((content) =>
        workspace.messages.post({
          ...content,
          channel,
          metadata,
          user: APP.userId,
          threadTs: args.thread_ts,
          broadcast: args.reply_broadcast,
        }),
      );
      const last = posted.map((each) => wireMessage(workspace, each)).at(-1);
      return { channel, ts: last?.ts, message: last, warning };
    },
  ),

  'chat.postEphemeral': method(
    { scope, rate: TIER[4] },
    message.extend({ user: z.string(), thread_ts: ts.optional() }),
    (args, { directory, messages }) => {
      const channel = directory.destination(args.channel).id;
      if (!directory.users.has(args.user)) refuse('user_not_in_channel');
      const posted = messages.post({
        ...parseContent(args, 'post'),
        channel,
        user: APP.userId,
        threadTs: args.thread_ts,
        onlyFor: args.user,
      });
      return { message_ts: posted.ts };
    },
  ),

  'chat.update': method({ scope, rate: TIER[3] }, message.extend({ ts }), (args, workspace) => {
    if (workspace.directory.joinedChannel(args.channel).archived) refuse('is_inactive');
    const old = workspace.messages.get(args);
    if (old.tombstone) refuse('message_not_found');
    if (old.user !== APP.userId) refuse('cant_update_message');

    const content = parseContent(
      {
        ...args,
        blocks: args.blocks ?? (args.text === undefined ? old.blocks : []),
        attachments: args.attachments ?? old.attachments,
      },
      'update',
    );
    const wasRichText = old.blocks.length > 0 && old.blocks.every(isRichText);
    if (wasRichText && content.blocks.length > 0 && !content.blocks.some(isRichText)) {
      refuse('block_mismatch');
    }

    const { metadata = old.metadata, warning } = readMetadata(args.metadata);
    const text = args.text === undefined ? old.text : content.text;
    const updated = workspace.messages.update(old, { ...content, text, metadata });
    const { channel, ts } = updated;
    return { channel, ts, text, message: wireMessage(workspace, updated), warning };
  }),

  'chat.delete': method(
    { scope, rate: TIER[3] },
    z.object({ channel, ts }),
    (args, { directory, messages }) => {
      directory.joinedChannel(args.channel);
      const doomed = messages.get(args);
      if (doomed.tombstone) refuse('message_not_found');
      if (doomed.user !== APP.userId) refuse('cant_delete_message');
      messages.delete(doomed, 'app');
      return args;
    },
  ),

  'reactions.add': method(
    { scope: 'reactions:write', rate: TIER[3] },
    z.object({ channel, timestamp: ts, name: z.string() }),
    ({ channel, timestamp: ts, name }, { directory, messages }) => {
      if (directory.joinedChannel(channel).archived) refuse('is_archived');
      if (!/^[a-z\d_+-]+$/.test(name)) refuse('invalid_name');
      messages.react(messages.get({ channel, ts }), name);
      return {};
    },
  ),
};
