import { expect, test } from 'vitest';
import { duration, positiveDuration } from '../../src/core/input/fields.ts';
import { parseInput } from '../../src/core/input/parse.ts';
import { DAY, HOUR, MINUTE, SECOND, spanInWords } from '../../src/core/time.ts';

test.for([
  ['90s', 90 * SECOND],
  ['15m', 15 * MINUTE],
  ['15M', 15 * MINUTE],
  ['10 mins', 10 * MINUTE],
  ['2 hours', 2 * HOUR],
  [' 2 Hrs ', 2 * HOUR],
  ['1.5h', 90 * MINUTE],
  ['1h30m', 90 * MINUTE],
  ['1 hour, 30 minutes', 90 * MINUTE],
  ['1d', DAY],
  ['2w', 14 * DAY],
  ['500ms', 500],
  ['30', 30 * SECOND],
  [30, 30 * SECOND],
  [0.25, 250],
])('%j is %i ms', ([written, span]) => {
  expect(parseInput(duration, written)).toBe(span);
});

test.for(['', 'soon', '-5m', -5, '1 month', '1h30', '1,5h', '1 hour 5 lunches', '4000d', 1e21])(
  '%j is refused, not guessed at',
  (written) => {
    expect(() => parseInput(duration, written)).toThrow('Write a duration such as');
  },
);

test.for([true, { minutes: 5 }, ['5m']].map((written) => ({ written })))(
  '$written is refused with the same advice',
  ({ written }) => {
    expect(() => parseInput(duration, written)).toThrow('Write a duration such as');
  },
);

test('where time must pass, zero is refused', () => {
  expect(() => parseInput(positiveDuration, '0m')).toThrow('more than zero');
});

test.for([
  [-1, '0 s'],
  [45 * SECOND, '45 s'],
  [HOUR - SECOND, '1 h'],
  [150 * MINUTE, '2 h 30 min'],
  [3 * DAY + 4 * HOUR + 5 * MINUTE, '3 d 4 h'],
] as const)('%i ms reads "%s"', ([span, words]) => {
  expect(spanInWords(span)).toBe(words);
});
