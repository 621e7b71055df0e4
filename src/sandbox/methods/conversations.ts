import { z } from 'zod';
import { APP } from '../manifest.ts';
import { refuse } from '../refusal.ts';
import { flag } from '../validation/parse.ts';
import type { Channel } from '../workspace/directory.ts';
import type { StoredMessage } from '../workspace/messages.ts';
import { wireMessage } from '../workspace/wire.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { method, paginate, paging, requireScope, TIER } from './method.ts';

/** Each type of conversation has its own family of scopes. */
const SCOPE_FAMILY = {
  public_channel: 'channels',
  private_channel: 'groups',
  im: 'im',
  mpim: 'mpim',
};

const typeOf = (channel: Channel): keyof typeof SCOPE_FAMILY =>
  channel.with ? 'im' : channel.private ? 'private_channel' : 'public_channel';

const range = z.object({
  ...paging,
  channel: z.string(),
  oldest: z.coerce.number().optional(),
  latest: z.coerce.number().optional(),
  inclusive: flag,
  include_all_metadata: flag,
});
type Range = z.infer<typeof range>;

function requireHistory(workspace: Workspace, id: string): void {
  const channel = workspace.directory.joinedChannel(id);
  requireScope(workspace, `${SCOPE_FAMILY[typeOf(channel)]}:history`);
}

function within({ oldest = 0, latest, inclusive }: Range, message: StoredMessage): boolean {
  const [at, end] = [Number(message.ts), latest || Infinity];
  return inclusive ? at >= oldest && at <= end : at > oldest && at < end;
}

function pageOf(workspace: Workspace, found: StoredMessage[], args: Range): object {
  const [page, more] = paginate(found, ({ ts }) => ts, args);
  const messages = page.map((message) => ({
    ...wireMessage(workspace, message),
    metadata: args.include_all_metadata ? message.metadata : undefined,
  }));
  return { messages, ...more };
}

function wireChannel(channel: Channel): object {
  if (channel.with) return { id: channel.id, is_im: true, user: channel.with };
  return {
    id: channel.id,
    name: channel.name,
    is_channel: true,
    is_im: false,
    is_private: !!channel.private,
    is_member: !!channel.member,
    is_archived: !!channel.archived,
  };
}

export const conversations = {
  'conversations.history': method({ rate: TIER[3] }, range, (args, workspace) => {
    requireHistory(workspace, args.channel);
    const found = workspace.messages
      .all()
      .filter(
        ({ channel, threadTs, broadcast }) => channel === args.channel && (!threadTs || broadcast),
      )
      .filter((message) => within(args, message));
    return pageOf(workspace, found.reverse(), args);
  }),

  'conversations.replies': method(
    { rate: TIER[3] },
    range.extend({ ts: z.string() }),
    (args, workspace) => {
      requireHistory(workspace, args.channel);
      // The first message comes back whatever the range.
      const first = workspace.messages.find(args) ?? refuse('thread_not_found');
      const replies = workspace.messages.repliesTo(first).filter((reply) => within(args, reply));
      return pageOf(workspace, [first, ...replies], args);
    },
  ),

  'conversations.info': method(
    { rate: TIER[3] },
    z.object({ channel: z.string() }),
    (args, workspace) => {
      const channel = workspace.directory.visibleChannel(args.channel);
      requireScope(workspace, `${SCOPE_FAMILY[typeOf(channel)]}:read`);
      return { channel: wireChannel(channel) };
    },
  ),

  'conversations.members': method(
    { rate: TIER[4] },
    z.object({ ...paging, channel: z.string() }),
    (args, workspace) => {
      const channel = workspace.directory.visibleChannel(args.channel);
      requireScope(workspace, `${SCOPE_FAMILY[typeOf(channel)]}:read`);
      const everyone = [...(channel.member ? [APP.userId] : []), ...(channel.people ?? [])];
      const [members, more] = paginate(everyone, (id) => id, args);
      return { members, ...more };
    },
  ),

  'conversations.list': method(
    { rate: TIER[2] },
    z.object({
      ...paging,
      exclude_archived: flag,
      types: z
        .string()
        .default('public_channel')
        .transform((list) => list.split(/, */))
        .pipe(z.array(z.enum(['public_channel', 'private_channel', 'im', 'mpim']))),
    }),
    (args, workspace) => {
      for (const type of args.types) requireScope(workspace, `${SCOPE_FAMILY[type]}:read`);
      const found = [...workspace.directory.channels.values()]
        .filter((channel) => args.types.includes(typeOf(channel)))
        .filter((channel) => channel.member || !channel.private)
        .filter((channel) => !(channel.archived && args.exclude_archived));
      const [page, more] = paginate(found, ({ id }) => id, args);
      return { channels: page.map(wireChannel), ...more };
    },
  ),

  'conversations.open': method(
    { scope: 'im:write', rate: TIER[3] },
    z.object({ users: z.string() }),
    ({ users }, { directory }) => ({ channel: { id: directory.directMessage(users).id } }),
  ),
};
