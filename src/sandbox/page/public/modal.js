import { drawRows } from './blocks.js';
import { byId, h, sync } from './dom.js';
import { formOf } from './form.js';
import { act } from './server.js';

const dialog = byId('modal');
const close = () => act('closeModal');
let shown;

// The sandbox decides when a modal is gone, so Escape only asks.
dialog.addEventListener('cancel', (event) => {
  event.preventDefault();
  void close();
});

export function showModal(view, errors = view?.id === shown?.id ? shown?.errors : undefined) {
  shown = view && { ...view, errors };
  sync(dialog, shown ? [shown] : [], drawModal);
  if (!shown) dialog.close();
  else if (!dialog.open) dialog.showModal();
}

function drawModal({ id, title, rows, errors, ...labels }) {
  const form = formOf({ id }, rows);

  async function onsubmit(event) {
    event.preventDefault();
    const outcome = await act('submit', { form: form.entries() });
    if (shown?.id === id) showModal(shown, outcome?.errors ?? {});
  }

  return h(
    'form',
    { onsubmit },
    h(
      'header',
      {},
      h('img.avatar', { src: '/assets/icon.svg', alt: '' }),
      h('h2', { id: 'modal-title' }, title),
    ),
    h('div.content', {}, drawRows(rows, form, errors)),
    h(
      'footer',
      {},
      h('button.button', { type: 'button', onclick: close }, labels.close),
      labels.submit && h('button.button.primary', {}, labels.submit),
    ),
  );
}
