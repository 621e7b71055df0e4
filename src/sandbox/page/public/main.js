import { drawRows } from './blocks.js';
import { composerFor } from './composer.js';
import { byId, h, sync } from './dom.js';
import { formOf } from './form.js';
import { drawMessage } from './message.js';
import { showModal } from './modal.js';
import { channelPath, currentPlace, navigation } from './place.js';
import { act, watch } from './server.js';

let state;

const go = navigation(arrive);
byId('close-thread').addEventListener('click', () => go(channelPath(currentPlace().channel)));

watch((next) => {
  const isFirst = !state;
  state = next;
  if (isFirst) arrive();
  else draw();
});

/** Draws a place that the person has just come to. */
function arrive() {
  const { isHome, thread, ts } = currentPlace();
  if (isHome) void act('openHome');
  draw();

  const feed = byId(thread ? 'replies' : 'feed');
  const linked = [...feed.children].find((node) => ts && node.dataset.ts === ts);
  document.querySelector('.linked')?.classList.remove('linked');
  linked?.classList.add('linked');
  linked?.scrollIntoView();
  if (thread && !ts) byId('thread-composer').querySelector('textarea')?.focus();
}

function draw() {
  const place = currentPlace();
  const channel = place.isHome
    ? undefined
    : (state.channels.find(({ id }) => id === place.channel) ?? state.channels[0]);
  const messages = state.messages.filter((message) => message.channel === channel?.id);

  showPlaces(channel);
  showThread(channel, place.thread, messages);
  if (channel) showChannel(channel, messages);
  else showHome();
  showModal(state.modal);
}

function titleOf({ name, with: person, private: isPrivate }) {
  if (person) return `${state.app.name} → ${name}`;
  return isPrivate ? `🔒 ${name}` : `# ${name}`;
}

function showPlaces(current) {
  const link = (channel) => ({
    text: titleOf(channel),
    href: channelPath(channel.id),
    isCurrent: channel === current,
  });
  const direct = state.channels.filter((channel) => channel.with);
  const entries = [
    { text: 'Channels' },
    ...state.channels.filter((channel) => !channel.with).map(link),
    ...(direct.length > 0 ? [{ text: 'Direct messages' }, ...direct.map(link)] : []),
    { text: 'Apps' },
    { text: `${state.app.name} Home`, href: '/home', isCurrent: !current },
  ];
  sync(byId('places'), entries, ({ text, href, isCurrent }) =>
    href ? h('a', { href, 'aria-current': isCurrent && 'page' }, text) : h('h2', {}, text),
  );
}

function showChannel(channel, messages) {
  const replies = Map.groupBy(
    messages.filter(({ ephemeral }) => !ephemeral),
    ({ threadTs }) => threadTs,
  );
  const shown = messages
    .filter(({ threadTs, broadcast }) => !threadTs || broadcast)
    .map((message) => ({ ...message, inChannel: true, replies: replies.get(message.ts)?.length }));

  byId('title').textContent = titleOf(channel) + (channel.archived ? ' (archived)' : '');
  showComposer(byId('channel-composer'), channel, {
    label: `Message #${channel.name}`,
    hint: `Type ${state.app.commands[0]} to run the app's command`,
  });
  showMessages(byId('feed'), channel.id, shown, 'When an agent asks something, it appears here.');
}

function showThread(channel, threadTs, messages) {
  const thread = messages.filter((message) => threadTs === (message.threadTs ?? message.ts));
  byId('thread').hidden = !threadTs;
  showComposer(byId('thread-composer'), thread[0] && channel, { label: 'Reply…', threadTs });
  showMessages(byId('replies'), threadTs, thread, 'This thread is no longer here.');
}

function showHome() {
  byId('title').textContent = `${state.app.name} Home`;
  byId('feed').dataset.showing = 'home';
  byId('feed').dataset.empty = 'The app has published nothing here yet.';
  showComposer(byId('channel-composer'));
  sync(byId('feed'), state.home ? [state.home] : [], ({ id, rows }) =>
    h('div.home', {}, drawRows(rows, formOf({ id }, rows))),
  );
}

/** Follows new messages, unless the person has scrolled back to read. */
function showMessages(feed, id, messages, whenEmpty) {
  const atEnd = feed.scrollHeight - feed.scrollTop - feed.clientHeight < 40;
  const follow = atEnd || feed.dataset.showing !== id;
  Object.assign(feed.dataset, { showing: id, empty: whenEmpty });
  sync(feed, messages, drawMessage);
  if (follow) feed.scrollTop = feed.scrollHeight;
}

/** Nobody can write in an archived channel, or to an app whose messages tab is read-only. */
function showComposer(holder, channel, details) {
  const isWritable = channel && !channel.archived && !channel.with;
  sync(holder, isWritable ? [{ channel: channel.id, ...details }] : [], composerFor);
}
