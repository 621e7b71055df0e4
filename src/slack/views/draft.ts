import type { RichTextBlock, RichTextBlockElement } from '@slack/types';
import type { Item } from '../../core/feedback/item.ts';
import { clip } from '../richtext/measure.ts';
import { line, richText, span } from './blocks.ts';
import { changesBetween } from './changes.ts';
import type { Room } from './room.ts';

/** With more lines than this, the buttons would be screens away from the question. */
const MOST_LINES = 40;

/** What is under review. `previous` is the text of the version that a person saw last. */
export function draftBlocks({ artifact }: Item, room: Room, previous?: string): RichTextBlock[] {
  if (!artifact) return [];
  const { name, content, version, previousVersion } = artifact;
  const title = line(
    span('📄 '),
    span(clip(name, 80), { bold: true }),
    span(`  version ${version}`),
  );
  if (previous === undefined) return [richText(title, ...textOf(name, content, room, 3000))];
  return [
    richText(...changesOf(`Changes since version ${previousVersion}`, previous, content, room)),
    richText(title, ...textOf(name, content, room, 1500)),
  ];
}

export function changesOf(
  heading: string,
  before: string,
  after: string,
  room: Room,
): RichTextBlockElement[] {
  const changes = changesBetween(before, after);
  if (changes) {
    // Without a gap, the sign runs into a list's own dashes.
    const spaced = changes.replaceAll(/(?<=^|\n)[ +-]/g, '$& ');
    return [line(span(heading, { bold: true })), verbatim(spaced, room, 1500)];
  }
  // The new text must then be read whole.
  room.cut ||= changes === undefined;
  const why = changes === undefined ? 'too many to list.' : 'none.';
  return [line(span(`${heading}: `, { bold: true }), span(why))];
}

function textOf(name: string, content: string, room: Room, width: number): RichTextBlockElement[] {
  if (!content.trim()) return [line(span('It is empty.', { italic: true }))];
  if (!/\.(md|markdown)$/i.test(name)) return [verbatim(content, room, width)];
  const quoted = firstLines(content, room).map((text) => `> ${text}`);
  return room.markdown(quoted.join('\n'), width);
}

function verbatim(text: string, room: Room, width: number): RichTextBlockElement {
  const shown = room.text(firstLines(text, room).join('\n'), width);
  return { type: 'rich_text_preformatted', elements: [span(shown || ' ')] };
}

function firstLines(text: string, room: Room): string[] {
  const lines = text.trimEnd().split(/\r\n?|\n/, MOST_LINES + 1);
  const shown = room.first(lines, MOST_LINES);
  return shown.length < lines.length ? [...shown, '…'] : shown;
}
