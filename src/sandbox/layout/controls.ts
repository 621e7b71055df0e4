import { elementsOf, type Block } from '../validation/blocks.ts';
import type { Element } from '../validation/elements.ts';
import { plain, type Prose, type Reader } from './prose.ts';
import { readLabel, readText } from './text.ts';

interface Choice {
  value: string;
  label: string;
  text: Prose;
  description: Prose;
  url?: string;
}

/** Anything that a person can press, pick from or type in. */
export interface Control {
  blockId: string;
  actionId: string;
  element: Element;
  /** The text of a button, or the label of an input. */
  label: string;
  placeholder: string;
  choices: Choice[];
  /** What it holds until a person changes it: values of choices, or a text. */
  initial: string[];
  input?: { optional: boolean; dispatches: boolean };
  confirm?: { title: string; text: Prose; confirm: string; deny: string; style?: string };
}

export function controlsOf(block: Block, reader: Reader): Control[] {
  const input = block.type === 'input' ? block : undefined;

  return elementsOf(block).map((element) => {
    const confirm = 'confirm' in element ? element.confirm : undefined;
    return {
      blockId: block.block_id ?? '',
      actionId: element.action_id ?? '',
      element,
      label: readLabel(element.type === 'button' ? element.text : input?.label, reader),
      placeholder: 'placeholder' in element ? readLabel(element.placeholder, reader) : '',
      choices: choicesOf(element, reader),
      initial: initialOf(element),
      input: input && { optional: !!input.optional, dispatches: !!input.dispatch_action },
      confirm: confirm && {
        title: readLabel(confirm.title, reader) || 'Are you sure?',
        text: readText(confirm.text, reader),
        confirm: readLabel(confirm.confirm, reader) || 'Okay',
        deny: readLabel(confirm.deny, reader) || 'Cancel',
        style: confirm.style,
      },
    };
  });
}

function choicesOf(element: Element, reader: Reader): Choice[] {
  if (element.type === 'users_select') {
    return [...reader.directory.users.values()].map(({ id, name }) => ({
      value: id,
      label: name,
      text: [],
      description: [],
    }));
  }
  return ('options' in element ? element.options : []).map((option) => {
    const text = readText(option.text, reader);
    return {
      ...option,
      label: plain(text),
      text,
      description: readText(option.description, reader),
    };
  });
}

function initialOf(element: Element): string[] {
  switch (element.type) {
    case 'plain_text_input':
      return element.initial_value ? [element.initial_value] : [];
    case 'users_select':
      return element.initial_user ? [element.initial_user] : [];
    case 'static_select':
    case 'radio_buttons':
      return element.initial_option ? [element.initial_option.value] : [];
    case 'multi_static_select':
    case 'checkboxes':
      return (element.initial_options ?? []).map(({ value }) => value);
    default:
      return [];
  }
}
