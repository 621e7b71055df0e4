import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clip, escape, widthOf } from '../../../src/slack/richtext/measure.ts';

test('escapes what Slack would parse', () => {
  expect(escape('<!here> &lt;')).toBe('&lt;!here&gt; &amp;lt;');
});

test('counts code points after escaping', () => {
  expect(['abc', '&', '<>', '👍', '日本'].map(widthOf)).toEqual([3, 5, 8, 1, 2]);
});

test.each([
  ['hello', 5, 'hello'],
  ['hello', 4, 'hel…'],
  ['hello', 1, '…'],
  ['hello', 0, ''],
  ['a&b', 6, 'a…'],
  ['👍👍👍', 2, '👍…'],
  ['a👍🏽b', 3, 'a…'],
  ['👩‍👩‍👧', 2, '👩…'],
])('clips %j to %i as %j', (text, width, clipped) => {
  expect(clip(text, width)).toBe(clipped);
});

test('a clipped text fits and has no broken character', () => {
  const property = fc.property(fc.string({ unit: 'grapheme' }), fc.nat(12), (text, width) => {
    expect(widthOf(clip(text, width))).toBeLessThanOrEqual(width);
    expect(clip(text, width)).not.toMatch(/\p{Surrogate}/u);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
