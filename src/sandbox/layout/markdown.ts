import MarkdownIt, { type Token } from 'markdown-it';
import type { Inline, RichTextPart } from '../validation/rich-text.ts';
import { styled, withEmoji, withMarkup } from './markup.ts';

// Entities are decoded only after mentions are found, so that `&lt;!here&gt;` stays text.
const parser = new MarkdownIt().disable(['entity', 'table']);

const STYLES: Record<string, string> = { strong: 'bold', em: 'italic', s: 'strike' };

/** Reads a `markdown` block, in which mentions are live everywhere but in code. */
export function readMarkdown(text: string): RichTextPart[] {
  const parts: RichTextPart[] = [];
  const open: Token[] = [];

  for (const token of parser.parse(text, {})) {
    if (token.nesting === 1) open.push(token);
    else if (token.nesting === -1) open.pop();
    else if (token.type === 'inline') parts.push(place(inlines(token.children ?? []), open));
    else if (token.content) {
      const code = token.content.trimEnd();
      parts.push({ type: 'rich_text_preformatted', elements: [{ type: 'text', text: code }] });
    }
  }
  return parts;
}

function place(elements: Inline[], within: Token[]): RichTextPart {
  const items = within.filter(({ tag }) => tag === 'li');
  const number = items.at(-1)?.info;
  if (items.length > 0) {
    return {
      type: 'rich_text_list',
      style: number ? 'ordered' : 'bullet',
      indent: items.length - 1,
      offset: Number(number || 1) - 1,
      elements: [{ type: 'rich_text_section', elements }],
    };
  }
  if (within.some(({ tag }) => tag === 'blockquote')) return { type: 'rich_text_quote', elements };
  const bold = within.some(({ type }) => type === 'heading_open');
  return { type: 'rich_text_section', elements: bold ? styled(elements, { bold }) : elements };
}

function inlines(tokens: Token[]): Inline[] {
  const style: Record<string, boolean> = {};
  let url: string | undefined;

  return tokens.flatMap((token): Inline[] => {
    const { type, tag, nesting, content } = token;
    const toggled = STYLES[tag];
    if (toggled) style[toggled] = nesting === 1;
    if (tag === 'a') url = token.attrGet('href')?.toString();
    if (tag === 'br') return [{ type: 'text', text: '\n' }];
    if (!content) return [];
    if (type === 'code_inline') return [{ type: 'text', text: content, style: { code: true } }];
    return styled(
      url ? [{ type: 'link', url, text: content }] : withMarkup(content, withEmoji),
      style,
    );
  });
}
