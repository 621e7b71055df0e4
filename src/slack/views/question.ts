import type { RichTextBlock, RichTextBlockElement } from '@slack/types';
import { optionsOf } from '../../core/feedback/item.ts';
import type { Feedback, Option, Snippet } from '../../core/feedback/schema.ts';
import { placeOf } from '../../core/feedback/words.ts';
import { widthOf } from '../richtext/measure.ts';
import { line, richText, span } from './blocks.ts';
import type { Room } from './room.ts';

/** Slack cuts a button's label about here, whatever its limit says. */
const VISIBLE_LABEL = 24;

/** What was asked, and all that came with it. The widths add up to what a message safely holds. */
export function questionBlocks(item: Feedback, room: Room): RichTextBlock[] {
  const { files = [], codeSnippets = [] } = item.context ?? {};
  const parts = [
    room.markdown(item.content, 3000),
    justificationOf(item, room),
    fileList(files, room),
    snippetList(codeSnippets, room),
    optionList(optionsOf(item), room),
  ];
  return parts.filter((elements) => elements.length > 0).map((elements) => richText(...elements));
}

function justificationOf(
  { justification, priority }: Feedback,
  room: Room,
): RichTextBlockElement[] {
  if (!justification) return [];
  return [line(span(`Why ${priority}: `, { bold: true }), span(room.text(justification, 300)))];
}

function fileList(files: string[], room: Room): RichTextBlockElement[] {
  if (files.length === 0) return [];
  const shown = room.first(files, 6);
  const names = shown.flatMap((file) => [span('  '), span(room.text(file, 90), { code: true })]);
  const rest = files.length - shown.length;
  const label = span(files.length === 1 ? 'File' : 'Files', { bold: true });
  return [line(label, ...names, ...(rest > 0 ? [span(`  and ${rest} more`)] : []))];
}

function snippetList(snippets: Snippet[], room: Room): RichTextBlockElement[] {
  const shown = room.first(snippets, 3);
  return shown.flatMap((snippet): RichTextBlockElement[] => {
    const place = placeOf(snippet);
    const code = room.text(snippet.content.replaceAll('\r\n', '\n').trimEnd(), 1200 / shown.length);
    return [
      ...(place ? [line(span(room.text(place, 100), { code: true }))] : []),
      { type: 'rich_text_preformatted', elements: [span(code || ' ')] },
    ];
  });
}

/** Left out where the buttons already say it all. */
function optionList(options: Option[], room: Room): RichTextBlockElement[] {
  const needsWords = ({ label, description, recommended }: Option): boolean =>
    Boolean(description || recommended) || widthOf(label) > VISIBLE_LABEL;
  if (!options.some(needsWords)) return [];

  const shown = room.first(options, 20);
  const share = Math.floor(2000 / shown.length);
  const entries = shown.map(({ label, description, recommended }) => {
    const name = room.text(label, description ? Math.ceil(share / 2) : share);
    return line(
      span(name, { bold: true }),
      ...(recommended ? [span('  ★ recommended', { italic: true })] : []),
      ...(description ? [span(`\n${room.text(description, share - widthOf(name))}`)] : []),
    );
  });
  return [{ type: 'rich_text_list', style: 'ordered', elements: entries }];
}
