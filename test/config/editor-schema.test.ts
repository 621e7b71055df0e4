import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { editorSchema } from '../../src/config/editor-schema.ts';
import { readYaml } from '../../src/config/yaml.ts';
import { policyFileSchema } from '../../src/core/policy/schema.ts';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

const shipped = JSON.parse(read('handraise.schema.json'));
const validate = new Ajv({ validateFormats: false, allowUnionTypes: true }).compile(shipped);

test('the schema in the package is current: `npm run schema` writes it', () => {
  expect(shipped).toEqual(editorSchema());
  expect(JSON.parse(read('package.json')).files).toContain('handraise.schema.json');
});

test('an editor and the service both accept every documented example', () => {
  const documented = [...read('docs/routing.md').matchAll(/```yaml\n(.*?)```/gs)];
  const examples = [read('examples/handraise.yml'), ...documented.map(([, text]) => text!)];
  const variables = { PAYMENTS_ROUTING_KEY: 'a', PLATFORM_ROUTING_KEY: 'b' };

  expect(examples.length).toBeGreaterThan(3);
  for (const text of examples) {
    expect(validate(parse(text)), JSON.stringify(validate.errors)).toBe(true);
    expect(() => readYaml(policyFileSchema, { name: 'example', text }, variables)).not.toThrow();
  }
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
