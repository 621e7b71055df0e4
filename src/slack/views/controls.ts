import type { ActionsBlock, ActionsBlockElement, Button, PlainTextOption } from '@slack/types';
import { isOpen, optionsOf } from '../../core/feedback/item.ts';
import { canBeAnswered } from '../../core/feedback/respond.ts';
import { DECISIONS, type Feedback, type Option } from '../../core/feedback/schema.ts';
import { DAY, HOUR } from '../../core/time.ts';
import { actions, button, oneLine, plain } from './blocks.ts';
import { blockId } from './reference.ts';
import { DECISION_LOOKS } from './wording.ts';

/** Past this many options, Slack has no room for checkboxes, nor a person for buttons. */
export const MOST_VISIBLE_OPTIONS = 10;
/** Slack hides the rest of a longer row behind "+ N more". */
const BUTTONS_IN_A_ROW = 5;

const MORE: PlainTextOption[] = [
  { text: plain('Snooze for an hour'), value: `snooze ${HOUR}` },
  { text: plain('Snooze for four hours'), value: `snooze ${4 * HOUR}` },
  { text: plain('Snooze for a day'), value: `snooze ${DAY}` },
  { text: plain('Hand to…'), value: 'hand-to' },
];

export function controlsFor(item: Feedback): ActionsBlock[] {
  const answers = takesDecision(item) ? [decisionRow(item)] : optionRows(item);
  const rows = isOpen(item) ? [...answers, actionRow(item)] : [closedRow(item)];
  return rows
    .filter((elements) => elements.length > 0)
    .map((elements, index) => actions(blockId(item, String(index)), elements));
}

/** A review may offer verdicts as options instead, and is then answered like any other item. */
export function takesDecision(item: Feedback): boolean {
  return item.artifact !== undefined && optionsOf(item).length === 0;
}

function decisionRow({ id }: Feedback): Button[] {
  const confirm = confirmation(
    'Reject',
    id,
    'The agent is told not to use this draft. To have it reworked, request changes instead.',
  );
  return DECISIONS.map((decision) =>
    button(decision, DECISION_LOOKS[decision].label, {
      style: decision === 'approve' ? 'primary' : undefined,
      confirm: decision === 'reject' ? confirm : undefined,
    }),
  );
}

/** The options as entries of a menu. A value is an index, since a label may be too long for one. */
export function choicesOf(item: Feedback): PlainTextOption[] {
  const options = optionsOf(item);
  const width = options.length > 40 ? 45 : 75;
  return options.map((option, index) => ({
    text: plain(numbered(option, index), width),
    value: String(index),
  }));
}

/** The number keeps labels apart that Slack cuts to the same words, and is what a reply can say. */
function numbered({ label }: Option, index: number): string {
  return `${index + 1}. ${oneLine(label)}`;
}

function optionRows(item: Feedback): ActionsBlockElement[][] {
  const options = optionsOf(item);
  const asMenu = options.length > MOST_VISIBLE_OPTIONS;
  const choices = choicesOf(item);
  if (item.multiSelect) {
    const ticks: ActionsBlockElement = asMenu
      ? {
          type: 'multi_static_select',
          action_id: 'tick',
          placeholder: plain('Choose options'),
          options: choices,
        }
      : { type: 'checkboxes', action_id: 'tick', options: choices };
    return [[ticks], [button('send-ticked', 'Send selection', { style: 'primary' })]];
  }
  if (asMenu) {
    const placeholder = plain('Choose an option');
    return [[{ type: 'static_select', action_id: 'option', placeholder, options: choices }]];
  }

  const buttons = options.map((option, index) =>
    button(`option ${index}`, numbered(option, index), {
      value: String(index),
      style: option.recommended ? 'primary' : undefined,
    }),
  );
  return [buttons.slice(0, BUTTONS_IN_A_ROW), buttons.slice(BUTTONS_IN_A_ROW)];
}

function actionRow(item: Feedback): ActionsBlockElement[] {
  const style = optionsOf(item).length === 0 ? 'primary' : undefined;
  return [
    ...(takesDecision(item) ? [] : [button('respond', 'Respond', { style })]),
    ...(item.claimedUntil ? [] : [button('acknowledge', 'Acknowledge')]),
    button('dismiss', 'Dismiss', { confirm: item.blocking ? confirmDismissal(item) : undefined }),
    { type: 'overflow', action_id: 'more', options: MORE },
  ];
}

function confirmDismissal({ id, artifact }: Feedback): Button['confirm'] {
  const consequence = artifact
    ? 'stays on hold, since the draft is not approved'
    : 'may go on without an answer';
  return confirmation(
    'Dismiss',
    id,
    `Work is waiting on this. If you dismiss it, that work ${consequence}.`,
  );
}

function confirmation(verb: string, id: string, text: string): Button['confirm'] {
  return {
    title: plain(`${verb} ${id}?`),
    text: plain(text),
    confirm: plain(verb),
    deny: plain('Keep it open'),
    style: 'danger',
  };
}

function closedRow(item: Feedback): ActionsBlockElement[] {
  return [
    ...(canBeAnswered(item) ? [button('respond', 'Answer anyway')] : []),
    ...(item.taskId === undefined ? [] : [button('correct', 'Correct')]),
  ];
}
