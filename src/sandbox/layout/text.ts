import type { Content } from '../validation/message.ts';
import type { TextObject } from '../validation/text.ts';
import { literal, withEmoji, withMarkup } from './markup.ts';
import { readMrkdwn } from './mrkdwn.ts';
import { plain, proseOf, type Prose, type Reader } from './prose.ts';

export function readText(object: TextObject | undefined, reader: Reader): Prose {
  if (!object) return [];
  if (object.type === 'mrkdwn') {
    return proseOf(readMrkdwn(object.text, object.verbatim ? undefined : reader.directory), reader);
  }
  const elements = object.emoji === false ? literal(object.text) : withEmoji(object.text);
  return proseOf([{ type: 'rich_text_section', elements }], reader);
}

export function readLabel(object: TextObject | undefined, reader: Reader): string {
  return plain(readText(object, reader));
}

/** A message's own `text`: its body if it has no blocks, and otherwise its notification. */
export function readMessageText({ text, linkNames, unformatted }: Content, reader: Reader): Prose {
  return unformatted && !linkNames
    ? proseOf([{ type: 'rich_text_section', elements: withMarkup(text, withEmoji) }], reader)
    : readText({ type: 'mrkdwn', text, verbatim: !linkNames }, reader);
}
