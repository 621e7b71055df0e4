import type { RichTextElement } from '@slack/types';
import type { Item } from '../../core/feedback/item.ts';
import { count } from '../../core/input/fields.ts';
import type { Ping } from '../../core/policy/ping.ts';
import { spanInWords } from '../../core/time.ts';
import { plainStart } from '../richtext/from-markdown.ts';
import { clip } from '../richtext/measure.ts';
import { bullets, dotted, line, mention, type Message, richText, section, span } from './blocks.ts';
import { kindOf, notificationFor, PRIORITY_LOOKS, waitingInWords } from './wording.ts';

export const MOST_LISTED = 10;

export function renderReminder(
  item: Item,
  notify: string[],
  now: number,
  reason: Ping['reason'] = 'waiting',
): Message {
  const waited = spanInWords(now - Date.parse(item.createdAt));
  const state = reason === 'assigned' ? 'handed to you' : `still waiting after ${waited}`;
  const lead = `${kindOf(item)} ${state}`;
  return {
    text: `${notificationFor(item, lead)} ${mention(notify)}`.trim(),
    blocks: [
      section(dotted(`${reason === 'assigned' ? '👉' : '⏰'} *${lead}*`, mention(notify))),
      richText(line(...summaryOf(item, 200))),
    ],
  };
}

/** `flood`: the items are new, and their cards did not mention anyone. */
export function renderSharedReminder(items: Item[], notify: string[], flood: boolean): Message {
  const lead = waitingInWords(items.length, flood ? 'more item' : 'item');
  const entries = items
    .slice(0, MOST_LISTED)
    .map((item) => line(span(`${PRIORITY_LOOKS[item.priority].dot} `), ...summaryOf(item, 100)));
  const rest = items.length - entries.length;
  return {
    text: `${lead} ${mention(notify)}`.trim(),
    blocks: [
      section(dotted(`${flood ? '🚨' : '⏰'} *${lead}*`, mention(notify))),
      richText(bullets(entries), ...(rest > 0 ? [line(span(`and ${count(rest)} more`))] : [])),
    ],
  };
}

/** An item on one line, its id leading to its card. */
export function summaryOf(item: Item, width: number): RichTextElement[] {
  const { id, delivery, workflowId, content } = item;
  const name: RichTextElement = delivery.url
    ? { type: 'link', url: delivery.url, text: id }
    : span(id);
  return [
    name,
    span(`  ${clip(workflowId, 60)}: `, { bold: true }),
    span(plainStart(content, width) || ' '),
  ];
}
