import { h } from './dom.js';
import { act } from './server.js';

// One for each channel and thread, kept so that a draft outlives a look elsewhere.
const composers = new Map();

export function composerFor(place) {
  const key = JSON.stringify(place);
  if (!composers.has(key)) composers.set(key, drawComposer(place));
  return composers.get(key);
}

function drawComposer({ channel, threadTs, label, hint }) {
  const box = h('textarea', { rows: 1, placeholder: label, 'aria-label': label, onkeydown });
  const alsoSend = h('input', { type: 'checkbox' });

  function onkeydown(event) {
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) void send(event);
  }

  async function send(event) {
    event.preventDefault();
    const [text, broadcast] = [box.value, alsoSend.checked];
    if (!text.trim()) return;
    form.reset();
    const sent = await act('write', { channel, threadTs, broadcast, text });
    if (!sent) box.value ||= text;
  }

  const form = h(
    'form.composer',
    { onsubmit: send },
    box,
    threadTs
      ? h('label.small', {}, alsoSend, 'Also send to the channel')
      : h('span.small', {}, hint),
    h('button.button.primary', {}, 'Send'),
  );
  return form;
}
