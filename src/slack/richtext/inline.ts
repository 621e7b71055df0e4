import type { Token } from 'markdown-it';
import { linkSpans } from './links.ts';
import { textSpan, type Span, type Style } from './spans.ts';

const STYLE_OF_TAG: Record<string, Style> = {
  strong: { bold: true },
  em: { italic: true },
  s: { strike: true },
};

/** Renders the children of an `inline` token. */
export function inlineSpans(parent: Token, base: Style = {}): Span[] {
  const spans: Span[] = [];
  const styles = [base];
  const openLinks: { token: Token; labelStart: number }[] = [];

  for (const token of parent.children ?? []) {
    const style = styles.at(-1) ?? base;
    switch (token.type) {
      case 'strong_open':
      case 'em_open':
      case 's_open':
        styles.push({ ...style, ...STYLE_OF_TAG[token.tag] });
        break;
      case 'strong_close':
      case 'em_close':
      case 's_close':
        styles.pop();
        break;
      case 'link_open':
        openLinks.push({ token, labelStart: spans.length });
        break;
      case 'link_close': {
        const link = openLinks.pop();
        if (link) spans.push(...titledLink(link.token, spans.splice(link.labelStart), style));
        break;
      }
      case 'image':
        spans.push(...titledLink(token, inlineSpans(token, style), style));
        break;
      case 'code_inline':
        spans.push(textSpan(token.content, { ...style, code: true }));
        break;
      case 'softbreak':
      case 'hardbreak':
        spans.push(textSpan('\n', style));
        break;
      default:
        spans.push(textSpan(token.content, style));
    }
  }
  return spans;
}

function titledLink(token: Token, label: Span[], style: Style): Span[] {
  const url = String(token.attrGet('href') ?? token.attrGet('src'));
  const title = token.attrGet('title');
  // A bare address is its own label, which differs from the URL only by encoding.
  const isBare = token.info === 'auto' && !url.startsWith('mailto:');
  return [
    ...linkSpans(url, isBare ? [] : label, style),
    textSpan(title ? ` "${title}"` : '', style),
  ];
}
