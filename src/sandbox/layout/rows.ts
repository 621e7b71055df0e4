import type { Block } from '../validation/blocks.ts';
import type { Content } from '../validation/message.ts';
import { controlsOf, type Control } from './controls.ts';
import { plain, proseOf, type Prose, type Reader } from './prose.ts';
import { readMessageText, readText } from './text.ts';

/** A block as a reader sees it. The page draws these, and snapshots are read from them. */
interface Row {
  type: Block['type'];
  text: Prose;
  /** A section's fields, a context's elements or an input's hint. */
  details: Prose[];
  controls: Control[];
}

export function rowsOf(blocks: Block[], reader: Reader): Row[] {
  return blocks.map((block) => ({
    type: block.type,
    text: textOf(block, reader),
    details: detailsOf(block, reader),
    controls: controlsOf(block, reader),
  }));
}

/** What is drawn above a message's attachments. */
export function bodyOf(content: Content, reader: Reader): Row[] {
  if (content.blocks.length > 0 || !content.text) return rowsOf(content.blocks, reader);
  return [{ type: 'rich_text', text: readMessageText(content, reader), details: [], controls: [] }];
}

function textOf(block: Block, reader: Reader): Prose {
  switch (block.type) {
    case 'section':
    case 'header':
      return readText(block.text, reader);
    case 'input':
      return readText(block.label, reader);
    case 'rich_text':
      return proseOf(block.elements, reader);
    default:
      return [];
  }
}

function detailsOf(block: Block, reader: Reader): Prose[] {
  if (block.type === 'input') return block.hint ? [readText(block.hint, reader)] : [];
  if (block.type === 'context') return block.elements.map((text) => readText(text, reader));
  return block.type === 'section' ? (block.fields ?? []).map((text) => readText(text, reader)) : [];
}

export function visibleText(rows: Row[]): string {
  const inControl = ({ element, label, placeholder, choices, initial }: Control): string[] => {
    if (element.type === 'button') return [label];
    if (element.type === 'plain_text_input') return [initial[0] ?? placeholder];
    return [placeholder, ...choices.flatMap((each) => [each.text, each.description].map(plain))];
  };
  return rows
    .flatMap((row) => [
      ...[row.text, ...row.details].map(plain),
      ...row.controls.flatMap(inControl),
    ])
    .filter(Boolean)
    .join('\n');
}

export function buttonLabels(rows: Row[]): string[] {
  return rows
    .flatMap(({ controls }) => controls)
    .filter(({ element }) => element.type === 'button')
    .map(({ label }) => label);
}
