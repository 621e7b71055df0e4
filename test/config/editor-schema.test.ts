import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { editorSchema } from '../../src/config/editor-schema.ts';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

const shipped = JSON.parse(read('handraise.schema.json'));
const validate = new Ajv({ validateFormats: false, allowUnionTypes: true }).compile(shipped);

test('the schema in the package is current: `npm run schema` writes it', () => {
  expect(shipped).toEqual(editorSchema());
  expect(JSON.parse(read('package.json')).files).toContain('handraise.schema.json');
});

test.for([
  'rutes: []',
  'routes: [{ responder: U0AAA }]',
  'routes: [{ responders: }]',
  'routes: [{ match: { type: bloker } }]',
  'escalations: { a: { steps: [{ notify: U0AAA, dms: true }] } }',
  'escalations: { a: { steps: [{ notify: U0AAA, hours: { timeZone: UTC, day: mon } }] } }',
  'pagerduty: { a: { routingKey: a, uri: b } }',
  'templates: { a: { option: [One] } }',
  'templates: { a: { context: { option: [One] } } }',
])('an editor marks %s', (text) => {
  expect(validate(parse(text))).toBe(false);
});
