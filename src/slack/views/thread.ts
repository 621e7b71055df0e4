import type { Item } from '../../core/feedback/item.ts';
import type { Note } from '../../core/feedback/schema.ts';
import { plainStart } from '../richtext/from-markdown.ts';
import { escape } from '../richtext/measure.ts';
import {
  actions,
  button,
  context,
  dotted,
  type Message,
  plain,
  richText,
  section,
} from './blocks.ts';
import { blockId } from './reference.ts';
import { Room, type Scale } from './room.ts';
import { nameOf } from './wording.ts';

export function renderNote(note: Note, scale: Scale = 1): { message: Message; cut: boolean } {
  const room = new Room(scale);
  const author = nameOf(note.author, note.authorName);
  const body = room.markdown(note.content, 6000);
  const blocks = [
    context(plain(dotted(`💬 Note from ${author}`, note.fromAgent && 'an agent'))),
    ...(body.length > 0 ? [richText(...body)] : []),
    ...room.notice(),
  ];
  return {
    message: { text: escape(`${author}: ${plainStart(note.content, 200)}`), blocks },
    cut: room.cut,
  };
}

/** Shown only to the author of the reply at `ts`. */
export function renderOffer(item: Item, ts: string): Message {
  const effect = item.artifact ? ' Sent as the answer, it requests changes.' : '';
  const text = `Your reply is saved as a note. It has not answered ${item.id}.${effect}`;
  const send = button('send-reply', 'Send as answer', { value: ts, style: 'primary' });
  return { text, blocks: [section(text), actions(blockId(item, 'offer'), [send])] };
}
