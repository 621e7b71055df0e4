import type { RichTextBlockElement, RichTextList, RichTextSection } from '@slack/types';
import type { Passage } from './passages.ts';

/** Slack takes `offset`, the count of numbers to skip, though its types leave it out. */
type List = RichTextList & { offset?: number };

export function elementsOf(passages: Passage[]): RichTextBlockElement[] {
  const elements: RichTextBlockElement[] = [];
  for (const passage of passages) {
    const element = elementOf(passage);
    const last = elements.at(-1);
    if (last?.type === 'rich_text_list' && element.type === last.type && continues(last, element)) {
      last.elements.push(...element.elements);
    } else {
      elements.push(element);
    }
  }
  return elements;
}

function elementOf(passage: Passage): RichTextBlockElement | List {
  const section: RichTextSection = { type: 'rich_text_section', elements: passage.spans };
  const border = passage.quoted && { border: 1 as const };
  switch (passage.kind) {
    case 'prose':
      return passage.quoted ? { type: 'rich_text_quote', elements: passage.spans } : section;
    case 'code':
      return { type: 'rich_text_preformatted', elements: passage.spans, ...border };
    case 'item':
      return {
        type: 'rich_text_list',
        style: passage.number === undefined ? 'bullet' : 'ordered',
        elements: [section],
        ...(passage.indent > 0 && { indent: passage.indent }),
        ...(passage.number !== undefined && passage.number > 1 && { offset: passage.number - 1 }),
        ...border,
      };
  }
}

function continues(list: List, next: List): boolean {
  return (
    list.style === next.style &&
    list.indent === next.indent &&
    list.border === next.border &&
    (list.style === 'bullet' || (list.offset ?? 0) + list.elements.length === next.offset)
  );
}
