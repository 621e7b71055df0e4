import { escapeSent, unescape } from '../escaping.ts';
import type { Inline, RichTextPart } from '../validation/rich-text.ts';
import type { Directory } from '../workspace/directory.ts';
import { literal, scan, styled, withEmoji, withMarkup } from './markup.ts';

const STYLES: Record<string, string> = { '*': 'bold', _: 'italic', '~': 'strike' };

/** A pair of marks on one line, at the edges of words; angle brackets between them stay whole. */
const between = (mark: string): string =>
  `(?<![\\p{L}\\p{N}])[${mark}](?:<[^<>]*>|[^${mark}<\\n])+[${mark}](?![\\p{L}\\p{N}])`;
const MARKED = new RegExp(`(?:${['`', '*', '_', '~'].map(between).join('|')})(?![^<>]*>)`, 'u');
const BARE = /https?:\/\/\S*[^\s.,;:!?)]|(?<!\w)@[\w-]+/;

/** Reads Slack's mrkdwn. Given a directory, bare names such as `@here` are mentions too. */
export function readMrkdwn(text: string, names?: Directory): RichTextPart[] {
  function bare(word: string): Inline[] {
    if (!word.startsWith('@')) return [{ type: 'link', url: unescape(word) }];
    const name = word.slice(1);
    if (name === 'here' || name === 'channel' || name === 'everyone') {
      return [{ type: 'broadcast', range: name }];
    }
    const group = [...(names?.groups.values() ?? [])].find(({ handle }) => handle === name);
    return group ? [{ type: 'usergroup', usergroup_id: group.id }] : literal(word);
  }

  function marked(match: string): Inline[] {
    const style = STYLES[match.charAt(0)];
    const inner = match.slice(1, -1);
    return style
      ? styled(inlines(inner), { [style]: true })
      : styled(withMarkup(inner, literal), { code: true });
  }

  const words = (rest: string): Inline[] =>
    names ? scan(rest, BARE, bare, withEmoji) : withEmoji(rest);
  const inlines = (line: string): Inline[] =>
    scan(line, MARKED, marked, (rest) => withMarkup(rest, words));

  const quote = (lines: string): RichTextPart[] => [
    { type: 'rich_text_quote', elements: inlines(trimLines(lines).replace(/^&gt; ?/gm, '')) },
  ];
  const section = (lines: string): RichTextPart[] => [
    { type: 'rich_text_section', elements: inlines(trimLines(lines)) },
  ];

  return scan(escapeSent(text), /```[^]+?```/, codeBlock, (rest) =>
    scan(rest, /(?:^&gt;.*\n?)+/m, quote, section),
  );
}

const trimLines = (text: string): string => text.replace(/^\n|\n$/g, '');

/** Backticks do not disarm a mention in mrkdwn; only escaping does. */
function codeBlock(fenced: string): RichTextPart[] {
  const inlines = withMarkup(trimLines(fenced.slice(3, -3)), literal);
  const elements = inlines.filter((inline) => inline.type === 'text' || inline.type === 'link');
  return elements.length === inlines.length
    ? [{ type: 'rich_text_preformatted', elements }]
    : [{ type: 'rich_text_section', elements: styled(inlines, { code: true }) }];
}
