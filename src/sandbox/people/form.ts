import type { Control } from '../layout/controls.ts';
import { INPUT_LIMIT } from '../validation/elements.ts';
import { codePoints } from '../validation/text.ts';

/** A control with what it holds for one person. */
export interface Filled extends Control {
  values: string[];
}

/** What a control holds, as payloads spell it. */
export function wireValue({ element, values }: Filled): object {
  const { type } = element;
  const options = 'options' in element ? element.options : [];
  const selected = options.filter(({ value }) => values.includes(value));
  switch (type) {
    case 'button':
      return { type, text: element.text, value: element.value, style: element.style };
    case 'plain_text_input':
      return { type, value: values[0] || null };
    case 'users_select':
      return { type, selected_user: values[0] ?? null };
    case 'checkboxes':
    case 'multi_static_select':
      return { type, selected_options: selected };
    default:
      return { type, selected_option: selected[0] ?? null };
  }
}

export const keepsValue = ({ element }: Control): boolean =>
  element.type !== 'button' && element.type !== 'overflow';

/** A payload's `state.values`. */
export function stateValues(form: Filled[]): object {
  const state: Record<string, object> = {};
  for (const control of form.filter(keepsValue)) {
    state[control.blockId] = { ...state[control.blockId], [control.actionId]: wireValue(control) };
  }
  return state;
}

/** What Slack's client objects to before it submits anything, by block id. */
export function inputErrors(form: Filled[]): Record<string, string> {
  return Object.fromEntries(
    form.flatMap((control) => {
      const error = control.input && inputError(control);
      return error ? [[control.blockId, error]] : [];
    }),
  );
}

function inputError({ element, input, values }: Filled): string | undefined {
  const [first] = values;
  if (!first) return input?.optional ? undefined : 'This field is required.';
  if (element.type === 'multi_static_select') {
    const most = element.max_selected_items ?? Infinity;
    return values.length > most ? `Choose at most ${most}.` : undefined;
  }
  if (element.type !== 'plain_text_input') return undefined;
  const { min_length: least = 0, max_length: most = INPUT_LIMIT } = element;
  if (codePoints(first) < least) return `Enter at least ${least} characters.`;
  return codePoints(first) > most ? `Enter at most ${most} characters.` : undefined;
}
