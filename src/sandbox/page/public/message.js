import { drawRows } from './blocks.js';
import { h } from './dom.js';
import { formOf } from './form.js';
import { threadPath } from './place.js';

/** `inChannel` is set where the message stands in its channel, rather than in its thread. */
export function drawMessage(message) {
  const { channel, ts, author, rows, attachments, ephemeral, inChannel } = message;
  const form = formOf({ channel, ts }, [...rows, ...attachments.flatMap((each) => each.rows)]);
  const sent = new Date(Number(ts) * 1000);
  const time = sent.toLocaleTimeString([], { timeStyle: 'short' });
  const thread = threadPath(channel, message.threadTs ?? ts);

  return h(
    'article.message',
    { 'aria-label': `${author} at ${time}`, 'data-ts': ts },
    ephemeral && h('div.small.aside', {}, 'Only visible to you'),
    message.fromApp
      ? h('img.avatar', { src: '/assets/icon.svg', alt: '' })
      : h('div.avatar', { 'aria-hidden': 'true' }, message.tombstone ? '–' : author.charAt(0)),
    h(
      'div.body',
      {},
      h(
        'div.byline',
        {},
        h('b', {}, author),
        message.fromApp && h('span.badge', {}, 'APP'),
        h('time', { datetime: sent.toISOString() }, time),
      ),
      message.broadcast &&
        h(
          'div.small',
          {},
          inChannel
            ? ['replied to ', h('a', { href: thread }, 'a thread')]
            : 'Also sent to the channel',
        ),
      drawRows(rows, form),
      attachments.map(({ color, rows }) =>
        h('div.attachment', { style: { color } }, drawRows(rows, form)),
      ),
      message.files.map(drawFile),
      h('div.reactions', {}, message.reactions.map(drawReaction)),
      message.replies > 0 && h('a.replies', { href: thread }, countReplies(message.replies)),
    ),
    inChannel && !ephemeral && h('a.button.reply', { href: thread }, 'Reply in thread'),
  );
}

const countReplies = (count) => (count === 1 ? '1 reply' : `${count} replies`);

function drawFile({ id, title, preview }) {
  const link = h('a', { href: `/files/${id}`, target: '_blank' }, title);
  return h('figure.file', {}, h('figcaption', {}, link), h('pre', {}, preview));
}

function drawReaction({ name, emoji }) {
  return h('span.reaction', { role: 'img', 'aria-label': `Reaction: ${name}` }, `${emoji} 1`);
}
