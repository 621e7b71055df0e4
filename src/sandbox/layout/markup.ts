import { MARKUP, unescape } from '../escaping.ts';
import type { Inline, Style } from '../validation/rich-text.ts';

/** Cuts `text` at each match of `pattern`, and reads the matches and the rest each their own way. */
export function scan<T>(
  text: string,
  pattern: RegExp,
  onMatch: (match: string) => T[],
  onRest: (rest: string) => T[],
): T[] {
  return text
    .split(new RegExp(`(${pattern.source})`, pattern.flags))
    .flatMap((piece, index) => (index % 2 ? onMatch(piece) : piece ? onRest(piece) : []));
}

export const literal = (text: string): Inline[] => [{ type: 'text', text: unescape(text) }];

export function withEmoji(text: string): Inline[] {
  return scan(
    text,
    /:[a-z\d_+-]+:/,
    (code) => [{ type: 'emoji', name: code.slice(1, -1) }],
    literal,
  );
}

export function styled(inlines: Inline[], style: Style): Inline[] {
  return inlines.map((inline) => ({ ...inline, style: { ...inline.style, ...style } }));
}

/** Reads what stands in angle brackets, and leaves the rest to `onRest`. */
export function withMarkup(text: string, onRest: (rest: string) => Inline[]): Inline[] {
  return scan(text, MARKUP, (markup) => [readMarkup(markup)], onRest);
}

function readMarkup(markup: string): Inline {
  const [target = '', ...labels] = unescape(markup.slice(1, -1)).split('|');
  const label = labels.join('|');
  const name = target.slice(1);
  if (target.startsWith('@')) return { type: 'user', user_id: name };
  if (target.startsWith('#')) return { type: 'channel', channel_id: name };
  if (!target.startsWith('!')) return { type: 'link', url: target, text: label };

  const [command, argument = '', format = '', url] = name.split('^');
  switch (command) {
    case 'here':
    case 'channel':
    case 'everyone':
      return { type: 'broadcast', range: command };
    case 'subteam':
      return { type: 'usergroup', usergroup_id: argument };
    case 'date':
      if (!/^\d+$/.test(argument)) return { type: 'text', text: label };
      return { type: 'date', timestamp: Number(argument), format, url, fallback: label };
    default:
      return { type: 'text', text: `<${label || name}>` };
  }
}
