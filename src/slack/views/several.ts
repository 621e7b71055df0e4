import type { KnownBlock, ModalView, PlainTextOption } from '@slack/types';
import type { Item } from '../../core/feedback/item.ts';
import type { BatchResult } from '../../core/feedback/requests.ts';
import { plainStart } from '../richtext/from-markdown.ts';
import { clip } from '../richtext/measure.ts';
import { bullets, dotted, line, plain, richText, section, span } from './blocks.ts';
import { MOST_VISIBLE_OPTIONS } from './controls.ts';
import { form, input, type Origin } from './form.ts';
import { noticeModal } from './notice.ts';
import { referenceTo } from './reference.ts';
import { summaryOf } from './reminder.ts';
import { PRIORITY_LOOKS } from './wording.ts';

export const MOST_AT_ONCE = 50;

const WORDS = {
  acknowledge: { verb: 'Acknowledge', done: 'Acknowledged' },
  dismiss: { verb: 'Dismiss', done: 'Dismissed' },
};
export type BulkAction = keyof typeof WORDS;

export function severalModal(action: BulkAction, items: Item[], origin: Origin): ModalView {
  const fields: KnownBlock[] = [];
  for (let start = 0; start < items.length; start += MOST_VISIBLE_OPTIONS) {
    const options = items.slice(start, start + MOST_VISIBLE_OPTIONS).map(tickFor);
    const label = start === 0 ? 'Items' : `Items ${start + 1}–${start + options.length}`;
    const optional = items.length > MOST_VISIBLE_OPTIONS;
    fields.push(input(`items ${start}`, label, { type: 'checkboxes', options }, { optional }));
  }
  const { verb } = WORDS[action];
  const words = { title: `${verb} several`, submit: verb };
  return form(`${action}-several`, words, { origin, references: [] }, fields);
}

function tickFor(item: Item): PlainTextOption {
  const { id, priority, content, workflowId, blocking } = item;
  return {
    text: plain(`${PRIORITY_LOOKS[priority].dot} ${plainStart(content, 70)}`, 75),
    description: plain(dotted(id, clip(workflowId, 30), blocking && 'work is waiting'), 75),
    value: referenceTo(item),
  };
}

export function confirmSeveralModal(items: Item[], origin: Origin): ModalView {
  const blocking = items.filter((item) => item.blocking);
  const elements = blocking.map((item) => line(...summaryOf(item, 80)));
  const these = blocking.length === 1 ? 'this' : 'these';
  return form(
    'dismiss-confirmed',
    { title: 'Work is waiting', submit: `Dismiss ${items.length}`, close: 'Keep open' },
    { origin, references: items.map(referenceTo) },
    [
      section(
        `If you dismiss ${these}, the work that waits gets no answer. It may go on, unless it needs a draft approved.`,
      ),
      richText(bullets(elements)),
    ],
  );
}

export function refusalsModal(action: BulkAction, results: BatchResult[]): ModalView {
  const elements = results.flatMap((result) =>
    result.ok ? [] : line(span(clip(result.error.detail, 300))),
  );
  const text = `${WORDS[action].done} ${results.length - elements.length} of ${results.length}.`;
  return noticeModal({
    text,
    blocks: [section(`*${text}*`), richText(bullets(elements))],
  });
}
