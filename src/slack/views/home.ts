import type { Button, HomeView, KnownBlock } from '@slack/types';
import type { Item } from '../../core/feedback/item.ts';
import { count } from '../../core/input/fields.ts';
import { iso, spanInWords } from '../../core/time.ts';
import type { Backlog } from '../backlog.ts';
import {
  actions,
  button,
  context,
  dotted,
  localTime,
  mrkdwn,
  plain,
  richText,
  section,
} from './blocks.ts';
import { deadlineBlocks, bylineOf } from './card.ts';
import { controlsFor } from './controls.ts';
import { draftBlocks } from './draft.ts';
import { emptyBacklog, tallyOf, unsureNotice } from './list.ts';
import { claimOf } from './outcome.ts';
import { questionBlocks } from './question.ts';
import { referenceTo } from './reference.ts';
import { Room } from './room.ts';
import { MOST_AT_ONCE } from './several.ts';
import { kindOf, PRIORITY_LOOKS } from './wording.ts';

/** An item takes up to nine of a view's hundred blocks. */
export const ITEMS_ON_A_PAGE = 10;

/** `items` are those of the page, which begins at the backlog's entry number `start`. */
export function renderHome(backlog: Backlog, start: number, items: Item[], now: number): HomeView {
  const { mine } = backlog;
  const group = (title: string, members: Item[]): KnownBlock[] =>
    members.flatMap((item, index) => [
      index === 0 && mine.size > 0 ? { type: 'header', text: plain(title) } : { type: 'divider' },
      ...entryBlocks(item, now),
    ]);
  const own = items.filter(({ id }) => mine.has(id));
  const others = items.filter(({ id }) => !mine.has(id));
  return {
    type: 'home',
    private_metadata: String(start),
    blocks: [
      ...(backlog.entries.length > 0 ? topBlocks(backlog, start) : emptyBacklog(backlog)),
      ...group('Yours', own),
      ...group('The rest', others),
      { type: 'divider' },
      ...footBlocks(backlog, start, now),
    ],
  };
}

function topBlocks(backlog: Backlog, start: number): KnownBlock[] {
  const offered = backlog.entries.slice(start, start + MOST_AT_ONCE);
  const value = offered.map(referenceTo).join();
  const several = actions('several', [
    button('several acknowledge', 'Acknowledge several', { value }),
    button('several dismiss', 'Dismiss several', { value }),
  ]);
  return [tallyOf(backlog), ...unsureNotice(backlog), ...(offered.length > 1 ? [several] : [])];
}

function entryBlocks(item: Item, now: number): KnownBlock[] {
  const room = new Room(0.25);
  const elements = [...questionBlocks(item, room), ...draftBlocks(item, room)].flatMap(
    (block) => block.elements,
  );
  const { url } = item.delivery;
  const waited = spanInWords(now - Date.parse(item.createdAt));
  const heading = dotted(`${PRIORITY_LOOKS[item.priority].dot} *${kindOf(item)}*`, `${waited} ago`);
  const claim = claimOf(item);
  const standing = dotted(
    item.blocking && '*Work is waiting on this*',
    room.cut && '✂️ Cut to fit',
    url ? `<${url}|Open the card>` : 'Its card is not posted yet',
  );
  return [
    section(heading),
    context(plain(bylineOf(item))),
    ...(elements.length > 0 ? [richText(...elements)] : []),
    ...deadlineBlocks(item),
    ...controlsFor(item),
    context(...(claim ? [plain(claim)] : []), mrkdwn(standing)),
  ];
}

function footBlocks({ entries }: Backlog, start: number, now: number): KnownBlock[] {
  const end = Math.min(start + ITEMS_ON_A_PAGE, entries.length);
  const turn = (label: string, to: number): Button =>
    button(`page ${label}`, label, { value: String(to) });
  const range =
    entries.length > ITEMS_ON_A_PAGE &&
    `${count(start + 1)}–${count(end)} of ${count(entries.length)}`;
  return [
    actions('pages', [
      ...(start > 0 ? [turn('Previous', Math.max(start - ITEMS_ON_A_PAGE, 0))] : []),
      ...(end < entries.length ? [turn('Next', end)] : []),
      turn('Refresh', start),
    ]),
    context(mrkdwn(dotted(range, `As of ${localTime(iso(now))}`))),
  ];
}
