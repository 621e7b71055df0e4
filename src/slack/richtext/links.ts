import { compact, styled, textSpan, visibleText, type Span, type Style } from './spans.ts';

const LONGEST_URL = 3000;

export function isLinkable(url: string): boolean {
  return url.length <= LONGEST_URL && /^(https?:\/\/|mailto:.)/i.test(url) && URL.canParse(url);
}

export function linkSpans(url: string, labelSpans: Span[], style: Style): Span[] {
  if (!isLinkable(url)) return labelSpans;
  const parts = compact(labelSpans);
  const label = visibleText(parts);
  if (!label.trim()) return [linkSpan(url, url, style)];
  if (parts.every((part) => part.type === 'text') && !couldMislead(label, url)) {
    return [linkSpan(url, label, parts.length === 1 ? parts[0]?.style : style)];
  }
  // The label is not clickable, so even a cut right after it hides nothing.
  const { host } = new URL(url);
  const destination = label.includes(host) ? url : host;
  return [...parts, textSpan(' (', style), linkSpan(url, destination, style), textSpan(')', style)];
}

function linkSpan(url: string, text: string, style: Style = {}): Span {
  return { type: 'link', url, ...(text !== url && { text }), ...styled(style) };
}

function couldMislead(label: string, url: string): boolean {
  // Marks go first, as putting a long run of them in order takes quadratic time.
  const seen = label.replace(/[\p{M}\p{Cf}]/gu, '').normalize('NFKC');
  if (!/:\/\/|\S[.。]\p{L}{2}|\d\.\d+\.\d+\.\d/u.test(seen)) return false;
  const { host } = new URL(url);
  return ![url, host].some((truth) => bare(truth) === bare(label));
}

function bare(address: string): string {
  return address.replace(/^(https?:\/\/|mailto:)?(www\.)?|\/$/g, '');
}
