import {
  allBlocks,
  parseContent,
  type Content,
  type ContentArguments,
} from '../validation/message.ts';
import { Directory } from '../workspace/directory.ts';
import type { Reader } from './prose.ts';
import { rowsOf } from './rows.ts';
import { readMessageText, readText } from './text.ts';

/** Errs towards a ping: a mention counts wherever it stands, fallback texts included. */
export function mentionsIn(content: Content, reader: Reader): string[] {
  const everything = [
    readMessageText(content, reader),
    ...content.attachments.map(({ fallback = '' }) =>
      readText({ type: 'mrkdwn', text: fallback, verbatim: true }, reader),
    ),
    ...rowsOf(allBlocks(content), reader).flatMap((row) => [
      row.text,
      ...row.details,
      ...row.controls.flatMap(({ choices }) =>
        choices.flatMap(({ text, description }) => [text, description]),
      ),
    ]),
  ];
  const spans = everything.flat().flatMap((paragraph) => paragraph.spans);
  return [...new Set(spans.flatMap(({ mentions }) => mentions ?? []))];
}

/** Whom posting this would notify: user ids, group ids, `here`, `channel` or `everyone`. */
export function whoIsNotified(message: ContentArguments): string[] {
  const reader = { directory: new Directory(), now: 0, timeZone: 'UTC' };
  return mentionsIn(parseContent(message, 'post'), reader);
}
