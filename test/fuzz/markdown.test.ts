import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkMessage, whoIsNotified } from '../../src/sandbox/index.ts';
import { fromMarkdown, plainStart } from '../../src/slack/richtext/from-markdown.ts';
import { escape, widthOf } from '../../src/slack/richtext/measure.ts';
import { PIECES } from '../support/arbitraries.ts';
import { expectAlways, joined, mutated, numbered, several, WORD, wordsIn } from './setup.ts';

const address = joined(
  fc.constantFrom('https://a.test/', 'HTTP://漢.test?', 'mailto:a@', 'javascript:', '//', ''),
  WORD,
);
const title = fc.constantFrom('', ` "${WORD}"`, ` (${WORD} <!here>)`);
const label = fc.constantFrom('[a]', '[B]');
const prefixed = (first: string, rest: string) => (text: string) =>
  first + text.replaceAll('\n', `\n${rest}`);

const { blocks } = fc.letrec<Record<string, string>>((tie) => ({
  inline: fc.oneof(
    { maxDepth: 3 },
    fc.constant(WORD),
    fc.constantFrom(...PIECES),
    address,
    joined('<', address, '>'),
    fc.constantFrom('*', '**', '_', '~~', '`').chain((mark) => joined(mark, tie('line'), mark)),
    joined(fc.constantFrom('[', '!['), tie('line'), '](', address, title, ')'),
    joined(fc.constantFrom('[', '!['), tie('line'), ']', label),
  ),
  line: several(tie('inline'), ' ', 3),
  row: joined(fc.constantFrom('', '|'), several(tie('inline'), ' | '), fc.constantFrom('', '|')),
  block: fc.oneof(
    { maxDepth: 3 },
    several(tie('line'), '\n', 2),
    joined('## ', tie('line')),
    joined(tie('line'), '\n==='),
    joined('```', fc.constantFrom('', 'ts', `ts ${WORD}`), '\n', tie('line'), '\n```'),
    joined(label, ': ', address, title),
    joined(`| ${WORD} | `, tie('inline'), ' |\n|:-:|--:|\n', several(tie('row'), '\n')),
    fc
      .constantFrom(['> ', '> '], ['> ', ''], ['- ', '  '], ['7. ', '   '], ['    ', '    '])
      .chain(([first, rest]) => tie('blocks').map(prefixed(first, rest))),
  ),
  blocks: several(joined(tie('block'), fc.constantFrom('\n', '\n\n')), '', 3),
}));

const markdown = mutated(blocks!, [...PIECES, '[', ']', '](', ']:', ')', '"', '\\|', '&#32;'])
  .map(numbered)
  .filter((text) => /\S/.test(text));
const leavesOf = (node) => node.elements?.flatMap(leavesOf) ?? [node];
const contentOf = (leaves) => leaves.map((leaf) => (leaf.text ?? '') + (leaf.url ?? '')).join('');

test('any Markdown becomes what Slack accepts, within its budget, and notifies nobody', () => {
  expectAlways(fc.tuple(markdown, fc.integer({ min: 1, max: 3000 })), ([text, budget]) => {
    const { elements, cut } = fromMarkdown(text, budget);
    const message = {
      text: escape(plainStart(text, 120)),
      blocks: [{ type: 'rich_text', elements }],
    };
    expect(checkMessage(message)).toEqual([]);
    expect(whoIsNotified(message)).toEqual([]);
    expect(JSON.stringify(elements)).not.toContain('"elements":[]');

    const leaves = leavesOf({ elements });
    expect(widthOf(contentOf(leaves))).toBeLessThanOrEqual(budget);
    expect(contentOf(leaves).endsWith('…')).toBe(cut);
    expect(leaves.filter(({ url }) => url && !/^(https?:\/\/|mailto:)/i.test(url))).toEqual([]);
  });
});

/** A fence's language and a reference's label are not meant to be read. */
const UNSEEN = /(?:```|~~~)\s*[\w+#-]+(?=\s*$)|(?<=\]\[)[^\]]*|\[[^[\]]*\](?=:)/gm;

test('no word is lost, unless it says that it was cut', () => {
  expectAlways(markdown, (text) => {
    const { elements, cut } = fromMarkdown(text, 20_000);
    const shown = new Set(wordsIn(contentOf(leavesOf({ elements }))));
    const lost = wordsIn(text.replaceAll(UNSEEN, ' ')).filter((word) => !shown.has(word));
    expect(cut ? [] : lost).toEqual([]);
  });
});

test('line endings and a byte-order mark change nothing', () => {
  expectAlways(markdown, (text) => {
    const clean = text.replaceAll('\r', '\n');
    const windows = `\ufeff${clean.replaceAll('\n', '\r\n')}`;
    expect(fromMarkdown(windows, 500)).toEqual(fromMarkdown(clean, 500));
  });
});

test('its plain start is one short line', () => {
  expectAlways(markdown, (text) => {
    expect(plainStart(text, 30)).toMatch(/^\S.{0,29}$/u);
  });
});
