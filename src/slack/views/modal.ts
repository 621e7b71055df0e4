import type { InputBlock, KnownBlock, ModalView } from '@slack/types';
import { type Item, optionsOf } from '../../core/feedback/item.ts';
import { context, line, type Message, mrkdwn, plain, richText } from './blocks.ts';
import { originOf } from './card.ts';
import { choicesOf, MOST_VISIBLE_OPTIONS } from './controls.ts';
import { questionBlocks } from './question.ts';
import { referenceTo } from './reference.ts';
import { summaryOf } from './reminder.ts';
import { Room } from './room.ts';

/** The most that Slack's text input holds. */
export const EDITOR_LIMIT = 3000;

/** A submission does not say where its modal was opened, so the modal carries that along. */
export interface ModalOrigin {
  reference: string;
  channel?: string;
}

export function respondModal(item: Item, channel?: string): ModalView {
  const room = new Room();
  const hasOptions = optionsOf(item).length > 0;
  const blocks: KnownBlock[] = [
    context(plain(originOf(item))),
    ...questionBlocks(item, room),
    ...(room.cut
      ? [context(mrkdwn("✂️ Cut to fit. The whole text is in the card's thread."))]
      : []),
    ...(hasOptions ? [input('options', 'Option', optionPicker(item), true)] : []),
    input('content', 'Your answer', textArea(), hasOptions),
  ];
  return form('respond', { title: `Answer ${item.id}`, submit: 'Send' }, item, channel, blocks);
}

export function handToModal(item: Item, channel?: string): ModalView {
  const blocks = [
    richText(line(...summaryOf(item, 200))),
    input('assignee', 'Who should answer?', { type: 'users_select' }, false),
  ];
  return form(
    'hand-to',
    { title: `Hand on ${item.id}`, submit: 'Hand over' },
    item,
    channel,
    blocks,
  );
}

/** A private notice where there is no channel to show it in. */
export function noticeModal({ blocks }: Message): ModalView {
  return { type: 'modal', title: plain('Handraise'), close: plain('Close'), blocks };
}

function form(
  name: string,
  words: { title: string; submit: string },
  item: Item,
  channel: string | undefined,
  blocks: KnownBlock[],
): ModalView {
  const origin: ModalOrigin = { reference: referenceTo(item), channel };
  return {
    type: 'modal',
    callback_id: name,
    private_metadata: JSON.stringify(origin),
    title: plain(words.title, 24),
    submit: plain(words.submit),
    close: plain('Cancel'),
    blocks,
  };
}

/** A field whose value comes back under `name`. */
function input(
  name: string,
  label: string,
  element: InputBlock['element'],
  optional: boolean,
): InputBlock {
  return {
    type: 'input',
    block_id: name,
    label: plain(label),
    element: { ...element, action_id: name },
    optional,
  };
}

function textArea(): InputBlock['element'] {
  return {
    type: 'plain_text_input',
    multiline: true,
    max_length: EDITOR_LIMIT,
    focus_on_load: true,
  };
}

function optionPicker(item: Item): InputBlock['element'] {
  const options = choicesOf(item);
  if (options.length <= MOST_VISIBLE_OPTIONS)
    return { type: item.multiSelect ? 'checkboxes' : 'radio_buttons', options };
  return { type: item.multiSelect ? 'multi_static_select' : 'static_select', options };
}
