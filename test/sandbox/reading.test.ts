import { expect, test } from 'vitest';
import { whoIsNotified } from '../../src/sandbox/index.ts';
import { actions, button, mrkdwn, plain, richText, section, startSlack } from './setup.ts';

const blocks = (...list: object[]) => ({ blocks: list });
const loose = (text: string) => blocks({ type: 'section', text: mrkdwn(text, false) });

test.each([
  ['a user in text', { text: 'Hi <@U1>' }, 'U1'],
  ['a group in text', { text: '<!subteam^S1|@team>' }, 'S1'],
  ['the fallback beside blocks', { text: '<!channel>', ...blocks(section('Hi')) }, 'channel'],
  ['a bare name with link_names', { text: '@here', link_names: true }, 'here'],
  ['a section', blocks(section('*<!everyone>*')), 'everyone'],
  ['mrkdwn code', blocks(section('`<!here>`')), 'here'],
  ['a mrkdwn code block', blocks(section('```<!here|here>```')), 'here'],
  ['a bare name without verbatim', loose('Hi @here'), 'here'],
  ["a group's handle without verbatim", loose('Hi @oncall'), 'S0ONCALL'],
  ['a field', blocks({ type: 'section', fields: [mrkdwn('<@U1>')] }), 'U1'],
  ['a context', blocks({ type: 'context', elements: [mrkdwn('<@U1>')] }), 'U1'],
  ['an attachment', { attachments: [blocks(section('<@U1>'))] }, 'U1'],
  ['a rich text user', blocks(richText({ type: 'user', user_id: 'U1' })), 'U1'],
  ['a rich text group', blocks(richText({ type: 'usergroup', usergroup_id: 'S1' })), 'S1'],
  ['a rich text broadcast', blocks(richText({ type: 'broadcast', range: 'channel' })), 'channel'],
])('a mention is found in %s', (_, message, notified) => {
  expect(whoIsNotified(message)).toEqual([notified]);
});

const hostile = '<!channel> <@U1> @here';
const escaped = '&lt;!channel&gt; &lt;@U1&gt; @here';

test.each([
  ['escaped text', { text: escaped }],
  ['escaped, verbatim mrkdwn', blocks(section(escaped))],
  ['rich text', blocks(richText({ type: 'text', text: hostile }))],
  ['plain text', blocks({ type: 'header', text: plain(hostile) })],
  ['a button', blocks(actions(button(hostile)))],
])('%s is shown as typed, and notifies nobody', async (_, message) => {
  const { post } = await startSlack();
  expect(await post(message)).toMatchObject({ notified: [], visibleText: hostile });
});

test('a post notifies, a direct message too, and an edit does not', async () => {
  const { sandbox, web, channel, post } = await startSlack();
  const { ts } = await post({ text: '<!subteam^S0ONCALL>' });
  await web.chat.update({ channel, ts, text: '<!channel>' });
  await post({ channel: 'U0LEAD' });
  expect(sandbox.activity.map(({ message }) => message.notified)).toEqual([
    ['S0ONCALL'],
    [],
    ['U0LEAD'],
  ]);
});

test.each([
  ['*bold _both_* ~gone~ `a*b*`', 'bold both gone a*b*'],
  ['> *a* > b', 'a > b'],
  ['snake_case_name and 2*3*4', 'snake_case_name and 2*3*4'],
  ['<https://example.com/_a_|the docs> <https://example.com>', 'the docs https://example.com'],
  ['<@U0LEAD> <!subteam^S0ONCALL> <#C0AGENTS>', '@Lead @oncall #agents'],
  ['&gt; quoted\nafter\n```code```', 'quoted\nafter\ncode'],
  ['&amp;lt; :red_circle: :no_such_emoji:', '&lt; 🔴 :no_such_emoji:'],
  ['<!date^1894093200^{date_num}, {date_short_pretty}|then>', '2030-01-08, tomorrow'],
  ['<!date^1894093200^{unknown}|then>', 'then'],
])('mrkdwn %j reads %j', async (text, visibleText) => {
  const { post } = await startSlack();
  expect(await post(blocks(section(text)))).toMatchObject({ visibleText });
});

test('a list is numbered from its offset, and an attachment is read last', async () => {
  const { post } = await startSlack();
  const { elements } = richText({ type: 'text', text: 'SQS' });
  const list = { type: 'rich_text_list', style: 'ordered', offset: 2, indent: 1, elements };
  const message = await post({
    blocks: [{ type: 'rich_text', elements: [list] }, actions(button('Go'))],
    attachments: [{ color: '#ff0000', blocks: [section('Critical')] }],
  });
  expect(message).toMatchObject({ visibleText: '3. SQS\nGo\nCritical', buttons: ['Go'] });
});
