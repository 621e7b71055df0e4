import { confirmed } from './dialogs.js';
import { isSafeUrl } from './prose.js';
import { act } from './server.js';

// Kept outside the DOM, so that a redraw loses nothing that was typed or ticked.
const entered = new Map();

/** The controls of one message or view. `on` is its address: `{ channel, ts }` or `{ id }`. */
export function formOf(on, rows) {
  const keyOf = ({ blockId, actionId }) => JSON.stringify([on, blockId, actionId]);
  const valuesOf = (control) => entered.get(keyOf(control)) ?? control.initial;
  const enter = (control, values) => entered.set(keyOf(control), values);
  const entry = ({ blockId, actionId }, values) => ({ blockId, actionId, values });
  const entries = () =>
    rows.flatMap((row) => row.controls).map((control) => entry(control, valuesOf(control)));

  /** Presses or chooses. Resolves to false if the person thought better of it. */
  async function use(control, values = [], url) {
    if (control.confirm && !(await confirmed(control.confirm))) return false;
    if (isSafeUrl(url)) window.open(url, '_blank', 'noreferrer');
    enter(control, values);
    void act('use', { on, control: entry(control, values), form: entries() });
    return true;
  }

  return { keyOf, valuesOf, enter, entries, use };
}
