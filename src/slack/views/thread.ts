import type { Refusal } from '../../core/errors.ts';
import type { Item } from '../../core/feedback/item.ts';
import type { Note } from '../../core/feedback/schema.ts';
import { NotAResponder } from '../../core/policy/responders.ts';
import { plainStart } from '../richtext/from-markdown.ts';
import { escape } from '../richtext/measure.ts';
import {
  button,
  context,
  dotted,
  mention,
  type Message,
  plain,
  richText,
  section,
} from './blocks.ts';
import { cutNotice } from './card.ts';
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
    ...cutNotice(room),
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
  return {
    text,
    blocks: [
      section(text),
      { type: 'actions', block_id: blockId(item, 'offer'), elements: [send] },
    ],
  };
}

/** A private word to one person. Being private, its mentions ping nobody. */
export function renderNotice(text: string, responders: string[] = []): Message {
  const inSlack = responders.filter((responder) => !responder.startsWith('key:'));
  const who =
    inSlack.length > 0
      ? `Who may: ${mention(inSlack)}`
      : 'It is answered with a key, not in Slack.';
  const list = responders.length > 0 ? [section(who)] : [];
  return { text: escape(text), blocks: [{ type: 'section', text: plain(text) }, ...list] };
}

export function renderRefusal(refusal: Refusal): Message {
  return refusal instanceof NotAResponder
    ? renderNotice(refusal.reason, refusal.responders)
    : renderNotice(refusal.message);
}
