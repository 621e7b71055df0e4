import { dropdown } from './dialogs.js';
import { h } from './dom.js';
import { drawProse } from './prose.js';

const DRAW = {
  button,
  overflow,
  static_select: select,
  users_select: select,
  multi_static_select: multiSelect,
  checkboxes: ticks,
  radio_buttons: ticks,
  plain_text_input: textInput,
};

export const drawControl = (control, form) => DRAW[control.element.type](control, form);

const nameOf = ({ label, placeholder }) => label || placeholder || 'Options';

function button(control, form) {
  const { style = '', url, accessibility_label } = control.element;
  return h(
    `button.button.${style}`,
    {
      type: 'button',
      title: control.label,
      'aria-label': accessibility_label,
      'data-key': form.keyOf(control),
      onclick: () => form.use(control, [], url),
    },
    control.label,
  );
}

function overflow(control, form) {
  const item = ({ label, value, url }) => {
    const onclick = () => {
      menu.hidePopover();
      void form.use(control, [value], url);
    };
    return h('button', { type: 'button', role: 'menuitem', onclick }, label);
  };
  const menu = h('div.menu', { role: 'menu' }, control.choices.map(item));
  const opener = { type: 'button', 'aria-label': 'More options', 'aria-haspopup': 'menu' };
  return dropdown(h('button.button.dots', opener, '•••'), menu);
}

function select(control, form) {
  const show = () => (node.value = form.valuesOf(control)[0] ?? '');
  const node = h(
    'select.field',
    {
      'aria-label': nameOf(control),
      'data-key': form.keyOf(control),
      onchange: () => form.use(control, node.value ? [node.value] : []).then(show),
    },
    h('option', { value: '', hidden: !control.input?.optional }, control.placeholder || 'Select'),
    control.choices.map(({ label, value }) => h('option', { value }, label)),
  );
  show();
  return node;
}

function multiSelect(control, form) {
  const opener = h('button.field.select', { type: 'button', 'aria-label': nameOf(control) });
  const summarise = (values) => {
    const chosen = control.choices.filter(({ value }) => values.includes(value));
    opener.textContent =
      chosen.map(({ label }) => label).join(', ') || control.placeholder || 'Select';
  };
  return dropdown(opener, h('div.menu', {}, ticks(control, form, summarise)));
}

function ticks(control, form, onShow) {
  const isRadio = control.element.type === 'radio_buttons';
  const name = crypto.randomUUID();
  const boxes = control.choices.map(({ value }) =>
    h('input', {
      type: isRadio ? 'radio' : 'checkbox',
      name,
      value,
      'data-key': form.keyOf(control) + value,
    }),
  );
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const show = () => {
    for (const box of boxes) box.checked = form.valuesOf(control).includes(box.value);
    onShow?.(ticked());
  };
  show();

  return h(
    'div.ticks',
    {
      role: isRadio ? 'radiogroup' : 'group',
      'aria-label': nameOf(control),
      onchange: () => form.use(control, ticked()).then(show),
    },
    control.choices.map(({ text, description }, index) =>
      h(
        'label',
        {},
        boxes[index],
        h('div', {}, drawProse(text), h('div.small', {}, drawProse(description))),
      ),
    ),
  );
}

function textInput(control, form) {
  const { multiline, focus_on_load } = control.element;
  const node = h(multiline ? 'textarea.field' : 'input.field', {
    'aria-label': nameOf(control),
    'data-key': form.keyOf(control),
    placeholder: control.placeholder,
    autofocus: focus_on_load,
    oninput: () => form.enter(control, [node.value]),
    onchange: () => control.input.dispatches && form.use(control, [node.value]),
  });
  node.value = form.valuesOf(control)[0] ?? '';
  return node;
}
