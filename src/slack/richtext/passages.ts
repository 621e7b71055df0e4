import type { Token } from 'markdown-it';
import { inlineSpans } from './inline.ts';
import { compact, textSpan, type Span } from './spans.ts';
import { tableText } from './table.ts';

/** Slack's rich text does not nest, so a document is a flat run of these. */
export type Passage = { spans: Span[]; quoted: boolean } & (
  { kind: 'prose' | 'code' } | { kind: 'item'; indent: number; number: number | undefined }
);

const RULE = '─'.repeat(12);

export function passagesOf(tokens: Token[]): Passage[] {
  const passages: Passage[] = [];
  /** For each open list, the number of its next item; bullets have none. */
  const lists: (number | undefined)[] = [];
  let quoteDepth = 0;
  let tableStart: number | undefined;
  /** The passage that further prose joins, and what goes between them. */
  let open: { passage: Passage; gap: string } | undefined;

  function addProse(spans: Span[], gapAfter = lists.length > 0 ? '\n' : '\n\n'): void {
    if (spans.every((span) => span.text === '')) return;
    const passage = open?.passage ?? { kind: 'prose', quoted: quoteDepth > 0, spans: [] };
    // Slack leaves room around quotes and code, but none under a list.
    const followsList = passages.at(-1)?.kind === 'item' && lists.length + quoteDepth === 0;
    passage.spans.push(textSpan(open?.gap ?? (followsList ? '\n' : '')));
    for (const span of spans) passage.spans.push(span);
    if (!open) passages.push(passage);
    open = { passage, gap: gapAfter };
  }

  function addCode(code: string): void {
    if (!code.trim()) return;
    passages.push({ kind: 'code', quoted: quoteDepth > 0, spans: [textSpan(code.trimEnd())] });
    open = undefined;
  }

  function addItem(): void {
    const number = lists.pop();
    const indent = lists.length;
    lists.push(number === undefined ? undefined : number + 1);
    // Slack counts from one, so a step zero is a bullet that says its number.
    const marker =
      number === 0 ? { number: undefined, spans: [textSpan('0. ')] } : { number, spans: [] };
    const passage: Passage = { kind: 'item', quoted: quoteDepth > 0, indent, ...marker };
    passages.push(passage);
    open = { passage, gap: '' };
  }

  for (const [index, token] of tokens.entries()) {
    switch (token.type) {
      case 'inline':
        if (tableStart !== undefined) break;
        if (tokens[index - 1]?.type !== 'heading_open') addProse(inlineSpans(token));
        else addProse(inlineSpans(token, { bold: true }), '\n');
        break;
      case 'as_typed':
        addProse([textSpan(token.content)]);
        break;
      case 'hr':
        addProse([textSpan(RULE)]);
        break;
      case 'fence':
      case 'code_block':
        addCode(captionOf(token) + token.content);
        break;
      case 'table_open':
        tableStart = index;
        break;
      case 'table_close':
        addCode(tableText(tokens.slice(tableStart, index)));
        tableStart = undefined;
        break;
      case 'blockquote_open':
      case 'blockquote_close':
        quoteDepth += token.nesting;
        open = undefined;
        break;
      case 'bullet_list_open':
        lists.push(undefined);
        break;
      case 'ordered_list_open':
        lists.push(Number(token.attrGet('start') ?? 1));
        break;
      case 'list_item_open':
        addItem();
        break;
      case 'bullet_list_close':
      case 'ordered_list_close':
        lists.pop();
        open = undefined;
    }
  }
  // An empty list item still needs some text to hold its place.
  return passages.map((passage) => ({
    ...passage,
    spans: passage.spans.length > 0 ? compact(passage.spans) : [textSpan(' ')],
  }));
}

/** What follows an opening fence is shown unless it only names the language. */
function captionOf(fence: Token): string {
  const info = fence.info.trim();
  return /^[\w+#-]*$/.test(info) ? '' : `${info}\n`;
}
