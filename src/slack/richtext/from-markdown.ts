import type { RichTextBlockElement } from '@slack/types';
import { withinBudget } from './budget.ts';
import { elementsOf } from './elements.ts';
import { clip } from './measure.ts';
import { parse } from './parser.ts';
import { passagesOf, type Passage } from './passages.ts';
import { textSpan, visibleText } from './spans.ts';

/** An agent's Markdown as the elements of one `rich_text` block. Blank text has none. */
export function fromMarkdown(
  markdown: string,
  budget: number,
): { elements: RichTextBlockElement[]; cut: boolean } {
  const { source, moreFollows } = startOf(markdown, budget);
  const { passages, cut } = withinBudget(render(source), budget, moreFollows);
  return { elements: elementsOf(passages), cut };
}

/** The start of the text on one line, without Markdown's marks. It is not escaped. */
export function plainStart(markdown: string, width: number): string {
  const { source, moreFollows } = startOf(markdown, width);
  const text = render(source)
    .map((passage) => visibleText(passage.spans))
    .join(' ');
  // Rules and table borders mean nothing on one line.
  const line = text.replace(/[\s─│┼]+/g, ' ').trim() || source.replace(/\s+/g, ' ').trim();
  return clip(moreFollows ? `${line}…` : line, width);
}

/** Enough source to fill `width` however much of it is marks, so the rest is never parsed. */
function startOf(markdown: string, width: number): { source: string; moreFollows: boolean } {
  const length = 4 * width + 1000;
  const text = markdown.trim();
  // The first line's indent may make it code, or align it with the next.
  const lead = markdown.slice(0, markdown.search(/\S|$/));
  const indent = /[ \t]*$/.exec(lead.slice(-40))?.[0] ?? '';
  const start = text.slice(0, 2 * length + 2).replace(/\r\n?/g, '\n');
  return {
    source: indent + start.slice(0, length).replace(/[\ud800-\udbff]$/, ''),
    moreFollows: start.length > length,
  };
}

function render(source: string): Passage[] {
  if (!source.trim()) return [];
  const passages = passagesOf(parse(source));
  const spans = passages.flatMap((passage) => passage.spans);
  if (spans.some((span) => visibleText([span]).trim())) return passages;
  // Nothing but marks, such as a lone '#' or '-': those were the message.
  return [{ kind: 'prose', quoted: false, spans: [textSpan(source)] }];
}
