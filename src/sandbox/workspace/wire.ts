import { APP } from '../manifest.ts';
import { TEAM } from './directory.ts';
import type { StoredMessage } from './messages.ts';
import type { StoredView } from './views.ts';
import type { Workspace } from './workspace.ts';

const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

function subtypeOf({ tombstone, broadcast, files }: StoredMessage): string | undefined {
  if (tombstone) return 'tombstone';
  if (broadcast) return 'thread_broadcast';
  return files.length > 0 ? 'file_share' : undefined;
}

/** A message as Slack's API and events spell it. */
export function wireMessage(
  { directory, messages }: Workspace,
  message: StoredMessage,
): { ts: string; [field: string]: unknown } {
  const { channel, ts, threadTs, user } = message;
  const team = directory.users.get(user)?.teamId;
  const replies = messages.repliesTo(message);
  return {
    type: 'message',
    subtype: subtypeOf(message),
    ts,
    user,
    team,
    text: message.text,
    blocks: unlessEmpty(message.blocks),
    attachments: unlessEmpty(
      message.attachments.map((each, index) => ({ id: index + 1, ...each })),
    ),
    files: unlessEmpty(message.files.map(({ id, name, title }) => ({ id, name, title }))),
    reactions: unlessEmpty(
      message.reactions.map((name) => ({ name, users: [APP.userId], count: 1 })),
    ),
    metadata: message.metadata,
    ...(user === APP.userId && { bot_id: APP.botId, app_id: APP.id }),
    ...(team !== TEAM.id && { user_team: team, source_team: team }),
    ...(threadTs && {
      thread_ts: threadTs,
      parent_user_id: messages.find({ channel, ts: threadTs })?.user,
    }),
    ...(replies.length > 0 && {
      thread_ts: ts,
      reply_count: replies.length,
      latest_reply: replies.at(-1)?.ts,
    }),
  };
}

export function wireView({ id, definition }: StoredView, values: object = {}): object {
  return {
    callback_id: '',
    private_metadata: '',
    ...definition,
    id,
    state: { values },
    team_id: TEAM.id,
    app_id: APP.id,
    bot_id: APP.botId,
  };
}
