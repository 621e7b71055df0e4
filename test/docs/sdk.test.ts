import { expect, test } from 'vitest';
import { Handraise } from '../../src/index.ts';
import { expectSoon } from '../support/process.ts';
import { codeIn, openPage } from './pages.ts';
import { newReader, readerWithService } from './reader.ts';

const sdk = openPage('docs/sdk.md');
const ask = sdk.take('ts', 'new Handraise()');
const review = sdk.take('ts', 'artifact');
const routes = sdk.take('ts', 'waitForGate');
const failure = sdk.take('ts', 'HandraiseError');
const coordinator = sdk.take('ts', 'Coordinator');

const ownTest = openPage('docs/testing.md').take('js');

const CLIENT = `import { Handraise, HandraiseError } from 'handraise';
  const handraise = new Handraise();`;
const BLOCKER = { content: 'Which provider?', type: 'blocker', workflowId: 'acme/api#12' } as const;

test('ask() prints the answer', async () => {
  const { ts } = await readerWithService({ choose: 'BullMQ' });

  expect(await ts(ask)).toBe('BullMQ');
});

test("a reviewer's question gets a reply, and their edit is what is built", async () => {
  const { ts, person, client } = await readerWithService({ reply: 'Why cards first?' });
  const given = `const plan = '1. Cards';
    const explain = (question: string) => 'You asked: ' + question;
    const build = async (text: string) => console.log(text);`;

  const built = ts(CLIENT, given, review);
  const card = await person.sees();
  await expectSoon(async () => (await client.feedback.get(card.item.id)).notes[1]).toMatchObject({
    content: 'You asked: Why cards first?',
  });
  await person.act(card, { click: 'Edit', write: '1. Refunds' });

  expect(await built).toBe('1. Refunds');
});

test('items are listed, a gate is waited for, and events are followed', async () => {
  const { ts, person, client } = await readerWithService();
  await client.feedback.create(BLOCKER);
  await client.feedback.create({ content: 'Left open' });

  const printed = ts(CLIENT, routes, 'console.log(blocked);');
  await person.act(await person.sees(), { write: 'Stripe' });

  expect(await printed).toMatch(/^FB-002\n.*\d feedback.created\n.*\d feedback.resolved\nfalse$/s);
});

test('a held gate names what holds it', async () => {
  const { ts, client } = await readerWithService();
  await client.feedback.create(BLOCKER);

  expect(await ts(CLIENT, failure)).toBe("[ 'FB-001' ]");
});

test("a coordinator's role asks in Slack", async () => {
  const { ts, items } = await readerWithService({ choose: 'pg-boss' });

  expect(await ts(coordinator, 'console.log(queue);')).toBe('pg-boss');
  expect(await items()).toMatchObject([{ createdByRole: 'developer', taskId: 'importer' }]);
});

test('the page names every resource and method', () => {
  const names = Object.entries(new Handraise()).flatMap(([name, resource]) => [
    name,
    ...Object.getOwnPropertyNames(Object.getPrototypeOf(resource)),
  ]);
  const named = new Set([...codeIn('docs/sdk.md'), 'constructor']);

  expect(names).toContain('waitForGate');
  expect(names.filter((name) => !named.has(name))).toEqual([]);
});

test("testing.md's test passes", async () => {
  expect(await newReader().js(ownTest)).toMatch(/pass 1\n.*fail 0\n/);
});
