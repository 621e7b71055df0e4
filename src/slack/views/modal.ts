import type { InputBlock, KnownBlock, ModalView } from '@slack/types';
import { type Item, optionsOf } from '../../core/feedback/item.ts';
import { context, line, plain, richText } from './blocks.ts';
import { bylineOf } from './card.ts';
import { choicesOf, MOST_VISIBLE_OPTIONS } from './controls.ts';
import { draftBlocks } from './draft.ts';
import { type Carried, form, input, type Origin, textArea } from './form.ts';
import { questionBlocks } from './question.ts';
import { referenceTo } from './reference.ts';
import { summaryOf } from './reminder.ts';
import { Room } from './room.ts';

export function respondModal(item: Item, origin: Origin): ModalView {
  const optional = optionsOf(item).length > 0;
  return form('respond', { title: `Answer ${item.id}`, submit: 'Send' }, about(item, origin), [
    ...recapOf(item),
    ...(optional ? [input('options', 'Option', optionPicker(item), { optional })] : []),
    input('content', 'Your answer', textArea({ focus_on_load: true }), { optional }),
  ]);
}

export function handToModal(item: Item, origin: Origin): ModalView {
  const words = { title: `Hand on ${item.id}`, submit: 'Hand over' };
  return form('hand-to', words, about(item, origin), [
    richText(line(...summaryOf(item, 200))),
    input('assignee', 'Who should answer?', { type: 'users_select' }),
  ]);
}

export function about(item: Item, origin: Origin): Carried {
  return { origin, references: [referenceTo(item)] };
}

/** The question again, since a modal covers the card. */
export function recapOf(item: Item): KnownBlock[] {
  const room = new Room();
  return [
    context(plain(bylineOf(item))),
    ...questionBlocks(item, room),
    ...draftBlocks(item, room),
    ...room.notice("The whole text is in the card's thread."),
  ];
}

function optionPicker(item: Item): InputBlock['element'] {
  const options = choicesOf(item);
  if (options.length <= MOST_VISIBLE_OPTIONS)
    return { type: item.multiSelect ? 'checkboxes' : 'radio_buttons', options };
  return { type: item.multiSelect ? 'multi_static_select' : 'static_select', options };
}
