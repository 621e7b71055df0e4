import { emoji, type Reader } from '../layout/prose.ts';
import { bodyOf, rowsOf } from '../layout/rows.ts';
import { readLabel } from '../layout/text.ts';
import { APP } from '../manifest.ts';
import type { Client } from '../people/client.ts';
import type { StoredMessage } from '../workspace/messages.ts';
import type { StoredView } from '../workspace/views.ts';

const NAMED_COLOURS: Record<string, string> = {
  good: '#2eb886',
  warning: '#daa038',
  danger: '#a30200',
};
const PREVIEW_LENGTH = 600;

/** All that the page shows, laid out here so that the browser parses no message text. */
export function pageState({ workspace, user, home, modal }: Client, timeZone: string): object {
  const { directory, messages } = workspace;
  const reader = { ...workspace.reader, timeZone };
  const visible = messages.all(user.id);
  return {
    app: { name: APP.name, commands: APP.commands },
    channels: [...directory.channels.values()]
      .filter((channel) => !channel.with || visible.some((each) => each.channel === channel.id))
      .map((channel) => ({
        ...channel,
        name: channel.with ? directory.user(channel.with).name : channel.name,
      })),
    messages: visible.map((message) => shownMessage(message, reader)),
    home: home && shownView(home, reader),
    modal: modal && shownView(modal, reader),
  };
}

function shownMessage(message: StoredMessage, reader: Reader): object {
  const { channel, ts, threadTs, user, broadcast, tombstone } = message;
  return {
    channel,
    ts,
    threadTs,
    broadcast,
    tombstone,
    author: reader.directory.users.get(user)?.name ?? 'Deleted message',
    fromApp: user === APP.userId,
    ephemeral: !!message.onlyFor,
    rows: bodyOf(message, reader),
    attachments: message.attachments.map(({ color = '#dddddd', blocks }) => ({
      color: NAMED_COLOURS[color] ?? color.replace(/^#?/, '#'),
      rows: rowsOf(blocks, reader),
    })),
    files: message.files.map(({ id, title, content }) => ({
      id,
      title,
      preview: content.slice(0, PREVIEW_LENGTH),
    })),
    reactions: message.reactions.map((name) => ({ name, emoji: emoji(name) })),
  };
}

function shownView({ id, definition }: StoredView, reader: Reader): object {
  return {
    id,
    rows: rowsOf(definition.blocks, reader),
    ...(definition.type === 'modal' && {
      title: readLabel(definition.title, reader),
      submit: readLabel(definition.submit, reader),
      close: readLabel(definition.close, reader) || 'Cancel',
    }),
  };
}
