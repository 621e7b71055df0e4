import { h } from './dom.js';
import { drawProse } from './prose.js';

/** Asks before a control acts, and resolves to the answer. */
export function confirmed({ title, text, confirm, deny, style = 'primary' }) {
  const dialog = h(
    'dialog',
    { role: 'alertdialog', 'aria-label': title },
    h('header', {}, h('h2', {}, title)),
    h('div.content', {}, drawProse(text)),
    h(
      'footer',
      {},
      h('button.button', { onclick: () => dialog.close() }, deny),
      h(`button.button.${style}`, { onclick: () => dialog.close('yes') }, confirm),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    });
  });
}

/** Makes `opener` show `menu` beside it, within the window. */
export function dropdown(opener, menu) {
  menu.popover = 'auto';
  opener.popoverTargetElement = menu;
  menu.addEventListener('toggle', () => {
    const { left, bottom } = opener.getBoundingClientRect();
    menu.style.left = `${Math.max(8, Math.min(left, innerWidth - menu.offsetWidth - 8))}px`;
    menu.style.top = `${Math.max(8, Math.min(bottom + 4, innerHeight - menu.offsetHeight - 8))}px`;
  });
  return h('div.dropdown', {}, opener, menu);
}
