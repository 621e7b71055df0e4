import { expect, test } from 'vitest';
import { instant } from '../../src/core/input/instant.ts';
import { parseInput } from '../../src/core/input/parse.ts';
import { parseYaml } from '../../src/core/input/yaml.ts';
import { newCorrectionSchema } from '../../src/core/task/schema.ts';

test.for(['2027-01-04T17:00 +01:00', '2027-01-04T16:00:00 UTC'])('%j is a moment', (written) => {
  expect(parseInput(instant, written)).toBe(Date.UTC(2027, 0, 4, 16));
});

test.for(['2027-01-04T17:00+99:00', '2027-01-04T17:00+01:75', '9999-12-31T23:00-05:00'])(
  '%j is not',
  (written) => {
    expect(() => parseInput(instant, written)).toThrow('Write a date and time');
  },
);

test('the word null is text wherever prose is asked for', () => {
  const correction = { issue: 'null', requiredChanges: 'null', context: 'null' };
  expect(parseInput(newCorrectionSchema, correction)).toEqual(correction);
});

test.for([
  ['a: { <<: 5 }', 'a.yml: Merge sources must be maps'],
  [`a: &a [1]\nb: [${'*a, '.repeat(200)}]`, 'a.yml: Excessive alias count'],
  ['a: ${constructor}', 'a.yml:1: The variable constructor is not set.'],
] as const)('YAML that cannot be read says why: %#', ([text, message]) => {
  expect(() => parseYaml({ name: 'a.yml', text }, { variables: {} })).toThrow(message);
});
