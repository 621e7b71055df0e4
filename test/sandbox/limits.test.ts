import { describe, expect, test } from 'vitest';
import { checkMessage, checkView } from '../../src/sandbox/index.ts';
import {
  actions,
  button,
  input,
  modal,
  mrkdwn,
  option,
  plain,
  refusedWith,
  richText,
  section,
  startSlack,
} from './setup.ts';

const x = (length: number) => 'x'.repeat(length);
const many = <T>(length: number, make: (name: string) => T) =>
  Array.from({ length }, (_, index) => make(`n${index}`));
const divider = () => ({ type: 'divider' });
const chooser = (type: string, options: object[], more = {}) => actions({ type, options, ...more });
const confirming = (confirm: object) =>
  actions(button('Go', { confirm: { text: plain('Sure?'), ...confirm } }));
const textInput = (more: object) => input('Answer', { type: 'plain_text_input', ...more });

describe('a message is accepted at each limit, and refused one past it', () => {
  test.each<[string, number, (size: number) => object | object[]]>([
    ['blocks', 50, (n) => many(n, divider)],
    ['section text', 3000, (n) => section(x(n))],
    ['section text, in code points', 3000, (n) => section('🙂'.repeat(n))],
    ['section text, in escaped ampersands', 600, (n) => section('&amp;'.repeat(n))],
    ['section text, in bare ampersands', 600, (n) => section('&'.repeat(n))],
    ['fields', 10, (n) => ({ type: 'section', fields: many(n, plain) })],
    ['field text', 2000, (n) => ({ type: 'section', fields: [mrkdwn(x(n))] })],
    ['header', 150, (n) => ({ type: 'header', text: plain(x(n)) })],
    ['context elements', 10, (n) => ({ type: 'context', elements: many(n, plain) })],
    ['action elements', 25, (n) => actions(...many(n, button))],
    ['button text', 75, (n) => actions(button(x(n)))],
    ['button value', 2000, (n) => actions(button('Go', { value: x(n) }))],
    ['option text', 75, (n) => chooser('static_select', [{ text: plain(x(n)), value: 'v' }])],
    ['option value', 75, (n) => chooser('static_select', [{ text: plain('A'), value: x(n) }])],
    ['select options', 100, (n) => chooser('static_select', many(n, option))],
    ['multi-select options', 100, (n) => chooser('multi_static_select', many(n, option))],
    ['checkboxes', 10, (n) => chooser('checkboxes', many(n, option))],
    ['radio buttons', 10, (n) => chooser('radio_buttons', many(n, option))],
    ['overflow options', 5, (n) => chooser('overflow', many(n, option))],
    ['confirmation title', 100, (n) => confirming({ title: plain(x(n)) })],
    ['confirmation text', 300, (n) => confirming({ text: plain(x(n)) })],
    ['confirmation button', 30, (n) => confirming({ deny: plain(x(n)) })],
    ['action_id', 255, (n) => actions(button('Go', { action_id: x(n) }))],
    ['block_id', 255, (n) => ({ type: 'divider', block_id: x(n) })],
  ])('%s: %i', (_, limit, build) => {
    const problems = (size: number) => checkMessage({ blocks: [build(size)].flat() }, 'post');
    expect(problems(limit)).toEqual([]);
    expect(problems(limit + 1)).toHaveLength(1);
  });

  test.each([
    ['x', 4000],
    ['界', 1333],
    ['&', 800],
    ['🔥', 666],
  ])("an update's text of %s: %i", (character, limit) => {
    const message = (size: number) => ({ text: character.repeat(size), blocks: [section('Hi')] });
    expect(checkMessage(message(limit), 'update')).toEqual([]);
    expect(checkMessage(message(limit + 1), 'update')).toEqual([
      expect.stringContaining('msg_too_long'),
    ]);
    expect(checkMessage(message(limit + 1), 'post')).toEqual([]);
  });
});

describe('a view is accepted at each limit, and refused one past it', () => {
  function ofBytes(size: number) {
    const view = (text: string) => modal([richText({ type: 'text', text })]);
    return view(x(size - JSON.stringify(view('')).length));
  }

  test.each<[string, number, (size: number) => object]>([
    ['modal blocks', 100, (n) => modal(many(n, divider))],
    ['home blocks', 100, (n) => ({ type: 'home', blocks: many(n, divider) })],
    ['bytes', 250_000, ofBytes],
    ['title', 24, (n) => modal([], { title: plain(x(n)) })],
    ['submit', 24, (n) => modal([], { submit: plain(x(n)) })],
    ['close', 24, (n) => modal([], { close: plain(x(n)) })],
    ['private_metadata', 3000, (n) => modal([], { private_metadata: x(n) })],
    ['max_length', 3000, (n) => modal([textInput({ max_length: n })])],
    ['initial_value', 3000, (n) => modal([textInput({ initial_value: x(n) })])],
  ])('%s: %i', (_, limit, build) => {
    expect(checkView(build(limit))).toEqual([]);
    expect(checkView(build(limit + 1))).toHaveLength(1);
  });
});

test.each([
  ['an empty text object', [section('')], '/0/text/text'],
  ['empty rich text', [richText({ type: 'text', text: '' })], '/0/elements/0/elements/0/text'],
  ['a section with nothing in it', [{ type: 'section' }], 'needs text or fields'],
  ['no actions', [actions()], '/0/elements'],
  ['an unknown block', [{ type: 'banner' }], '/0/type'],
  ['a markdown block', [{ type: 'markdown', text: 'Hi' }], '/0/type'],
  ['an unknown field', [{ type: 'divider', colour: 'red' }], 'colour'],
  ['mrkdwn in a header', [{ type: 'header', text: mrkdwn('Hi') }], '/0/text/type'],
  ['an unknown button style', [actions(button('Go', { style: 'default' }))], '/style'],
  ['a text input among actions', [actions({ type: 'plain_text_input' })], '/0/elements/0/type'],
  ['a repeated block_id', many(2, () => ({ type: 'divider', block_id: 'a' })), 'block_id'],
  [
    'a repeated action_id',
    [actions(...many(2, (name) => button(name, { action_id: 'a' })))],
    'action_id',
  ],
  [
    'an initial option that is not on offer',
    [chooser('radio_buttons', [option('A')], { initial_option: option('B') })],
    'initial option',
  ],
  ['no content', [], 'no_text'],
])('a message is refused for %s', (_, blocks, problem) => {
  expect(checkMessage({ blocks }, 'post').join('\n')).toContain(problem);
});

test('a modal with inputs is refused without a submit button', () => {
  const view = modal([textInput({})], { submit: undefined });
  expect(checkView(view)).toEqual([expect.stringContaining('needs submit')]);
});

test("the Web API refuses with Slack's error, says where, and stores nothing", async () => {
  const { sandbox, web, channel, post } = await startSlack();
  await expect(post({ blocks: [section(x(3001))] })).rejects.toMatchObject({
    data: {
      error: 'invalid_blocks',
      response_metadata: { messages: [expect.stringContaining('/0/text/text')] },
    },
  });
  await expect(post({ attachments: [{ color: 'crimson' }] })).rejects.toMatchObject(
    refusedWith('invalid_attachments'),
  );
  const { ts } = await post();
  await expect(web.chat.update({ channel, ts, text: x(4001) })).rejects.toMatchObject(
    refusedWith('msg_too_long'),
  );
  expect(sandbox.activity).toHaveLength(1);
});
