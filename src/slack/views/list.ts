import type { KnownBlock } from '@slack/types';
import type { Item } from '../../core/feedback/item.ts';
import { PRIORITIES } from '../../core/feedback/schema.ts';
import { count } from '../../core/input/fields.ts';
import type { Backlog } from '../backlog.ts';
import { plainStart } from '../richtext/from-markdown.ts';
import { clip } from '../richtext/measure.ts';
import { button, context, dotted, type Message, mrkdwn, plain, section } from './blocks.ts';
import { blockId } from './reference.ts';
import { PRIORITY_LOOKS, waitingInWords } from './wording.ts';

export const ITEMS_IN_A_LIST = 10;

/** What `/handraise` shows. `items` are the backlog's first. */
export function renderList(backlog: Backlog, items: Item[]): Message {
  const { entries, mine } = backlog;
  if (entries.length === 0) return { text: 'No open items to show', blocks: emptyBacklog(backlog) };
  const rest = entries.length - items.length;
  const more = context(mrkdwn(`${count(rest)} more in the app's Home tab`));
  return {
    text: waitingInWords(entries.length),
    blocks: [
      tallyOf(backlog),
      ...unsureNotice(backlog),
      ...items.map((item) => rowOf(item, mine.has(item.id))),
      ...(rest > 0 ? [more] : []),
    ],
  };
}

function rowOf(item: Item, mine: boolean): KnownBlock {
  const name = `${PRIORITY_LOOKS[item.priority].dot} ${item.id}`;
  const heading = dotted(name, clip(item.workflowId, 40), mine && 'yours');
  return {
    type: 'section',
    block_id: blockId(item, 'row'),
    text: plain(`${heading}\n${plainStart(item.content, 120)}`),
    accessory: button('show', 'Show', { accessibility_label: `Show ${item.id}` }),
  };
}

export function tallyOf(backlog: Backlog): KnownBlock {
  const tallies = PRIORITIES.toReversed().map((priority) => {
    const { length } = backlog.entries.filter((entry) => entry.priority === priority);
    return length > 0 && `${PRIORITY_LOOKS[priority].dot}\u00a0${count(length)}\u00a0${priority}`;
  });
  return section(`*${waitingInWords(backlog.entries.length)}*\n${dotted(...tallies)}`);
}

export function unsureNotice({ unsure }: Backlog): KnownBlock[] {
  const words =
    '⚠️ Slack could not say who may see some items, so they are hidden. Try again shortly.';
  return unsure ? [context(mrkdwn(words))] : [];
}

/** It says that nothing waits only when that is known. */
export function emptyBacklog(backlog: Backlog): KnownBlock[] {
  if (backlog.unsure) return unsureNotice(backlog);
  return [
    section('✅ *Nothing is waiting for you*'),
    context(mrkdwn('When an agent asks in a channel that you can read, you can answer here too.')),
  ];
}
