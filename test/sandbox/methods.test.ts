import { WebClient } from '@slack/web-api';
import { describe, expect, test } from 'vitest';
import { refusedWith, richText, section, startSlack } from './setup.ts';

const metadata = { event_type: 'card', event_payload: { id: 'FB-001' } };

describe('access', () => {
  test('auth.test names the app and the scopes of its manifest', async () => {
    const { web } = await startSlack();
    expect(await web.auth.test()).toMatchObject({
      team_id: 'T0SANDBOX',
      user_id: 'U0APP',
      response_metadata: { scopes: expect.arrayContaining(['chat:write', 'commands']) },
    });
  });

  test.each([
    [undefined, 'not_authed'],
    ['xoxb-wrong', 'invalid_auth'],
    ['xapp-sandbox', 'not_allowed_token_type'],
  ])('the token %s gets %s', async (token, error) => {
    const { clientOptions } = await startSlack();
    const call = new WebClient(token, clientOptions).auth.test();
    await expect(call).rejects.toMatchObject(refusedWith(error));
  });

  test('a method needs its scope, which for history depends on the channel', async () => {
    const { sandbox, web, channel, post } = await startSlack({ scopes: ['channels:history'] });
    sandbox.addChannel({ id: 'C0SECRET', name: 'secret', private: true });
    await web.conversations.history({ channel });
    await expect(web.conversations.history({ channel: 'C0SECRET' })).rejects.toMatchObject({
      data: { error: 'missing_scope', needed: 'groups:history' },
    });
    await expect(post()).rejects.toMatchObject({ data: { needed: 'chat:write' } });
  });

  test.each([
    [{ id: 'C0ELSE' }, 'channel_not_found'],
    [{ member: false }, 'not_in_channel'],
    [{ member: false, private: true }, 'channel_not_found'],
    [{ archived: true }, 'is_archived'],
  ])('a post to a channel that is %j gets %s', async (channel, error) => {
    const { sandbox, post } = await startSlack();
    sandbox.addChannel({ id: 'C0OPS', name: 'ops', ...channel });
    await expect(post({ channel: 'C0OPS' })).rejects.toMatchObject(refusedWith(error));
  });
});

describe('messages', () => {
  test('an update keeps attachments and metadata, but text alone drops the blocks', async () => {
    const { sandbox, web, channel, post } = await startSlack();
    const attachments = [{ color: '#ff0000', blocks: [section('Critical')] }];
    const before = await post({ blocks: [section('Open')], attachments, metadata });

    await web.chat.update({ channel, ts: before.ts, text: 'Closed' });
    expect(sandbox.messages()).toMatchObject([{ visibleText: 'Closed\nCritical', metadata }]);
    await web.chat.update({ channel, ts: before.ts, text: 'Closed', attachments: [] });
    expect(sandbox.messages()).toMatchObject([{ visibleText: 'Closed' }]);
    expect(sandbox.activity[0].message).toEqual(before);
  });

  test('some messages cannot be updated', async () => {
    const { sandbox, web, channel, lead, post } = await startSlack();
    const expectRefusal = ({ ts }, error: string) =>
      expect(
        web.chat.update({ channel, ts, text: 'Hi', blocks: [section('Hi')] }),
      ).rejects.toMatchObject(refusedWith(error));
    const rich = await post({ blocks: [richText({ type: 'text', text: 'Hi' })] });

    await expectRefusal(rich, 'block_mismatch');
    await expectRefusal(await lead.reply(rich, 'Mine'), 'cant_update_message');
    sandbox.deleteMessage(rich);
    await expectRefusal(rich, 'message_not_found');
    sandbox.archiveChannel(channel);
    await expectRefusal(rich, 'is_inactive');
  });

  test('a reply to a deleted message lands in the channel', async () => {
    const { web, channel, post } = await startSlack();
    const { ts } = await post();
    await web.chat.delete({ channel, ts });
    const { message } = await web.chat.postMessage({ channel, thread_ts: ts, text: 'Reminder' });
    expect(message.thread_ts).toBeUndefined();
  });

  test('long text is split, and only the last ts returns', async () => {
    const { sandbox, web } = await startSlack();
    const { ts } = await web.chat.postMessage({ channel: '#agents', text: 'x'.repeat(4001) });
    expect(sandbox.messages()).toMatchObject([{ text: 'x'.repeat(4000) }, { text: 'x', ts }]);
  });

  test('metadata with a dot in its type is dropped', async () => {
    const { post } = await startSlack();
    const message = await post({ metadata: { ...metadata, event_type: 'handraise.card' } });
    expect(message.metadata).toBeUndefined();
  });

  test('all that people can see is in the activity list', async () => {
    const { sandbox, web, channel, lead, post } = await startSlack();
    const card = await post();
    const reply = await lead.reply(card, 'SQS');
    const reaction = { channel, timestamp: reply.ts, name: 'eyes' };
    await web.reactions.add(reaction);
    await expect(web.reactions.add(reaction)).rejects.toMatchObject(refusedWith('already_reacted'));
    await web.chat.postEphemeral({ channel, user: lead.id, text: 'Noted' });
    await web.filesUploadV2({
      channel_id: channel,
      thread_ts: card.ts,
      filename: 'question.md',
      content: '界 & more',
    });
    const [file] = sandbox.messages().at(-1).files;
    await web.files.delete({ file: file.id });

    expect(file).toMatchObject({ name: 'question.md', content: '界 & more' });
    expect(sandbox.activity).toMatchObject([
      { kind: 'post', message: { ts: card.ts } },
      { kind: 'reaction', name: 'eyes', message: { ts: reply.ts } },
      { kind: 'ephemeral', to: 'U0LEAD' },
      { kind: 'file', message: { threadTs: card.ts } },
      { kind: 'delete', message: { files: [file] } },
    ]);
    expect(sandbox.messages()).toMatchObject([{ ts: card.ts }, { reactions: ['eyes'] }]);
  });
});

describe('reading back', () => {
  test('history is paged newest first, without replies that stayed in their thread', async () => {
    const { web, channel, lead, post } = await startSlack();
    const first = await post({ text: 'one' });
    await lead.reply(first, 'quiet');
    await lead.reply(first, 'loud', { broadcast: true });
    await post({ text: 'two' });

    const pages = [];
    for await (const { messages } of web.paginate('conversations.history', { channel, limit: 2 })) {
      pages.push(messages);
    }
    expect(pages).toMatchObject([
      [{ text: 'two' }, { text: 'loud' }],
      [{ text: 'one', reply_count: 2 }],
    ]);
  });

  test('replies start with their parent, and metadata comes only when asked for', async () => {
    const { web, channel, lead, post } = await startSlack();
    const card = await post({ metadata });
    const seen = await lead.reply(card, 'seen');
    await lead.reply(card, 'new');
    const thread = { channel, ts: card.ts, oldest: seen.ts };

    const bare = await web.conversations.replies(thread);
    expect(bare.messages).toMatchObject([{ ts: card.ts }, { text: 'new' }]);
    expect(bare.messages[0].metadata).toBeUndefined();
    const full = await web.conversations.replies({ ...thread, include_all_metadata: true });
    expect(full.messages[0].metadata).toEqual(metadata);
  });

  test('channels, people and groups can be looked up', async () => {
    const { sandbox, web, channel } = await startSlack();
    sandbox.addChannel({ id: 'C0IN', name: 'in', private: true });
    sandbox.addChannel({ id: 'C0OUT', name: 'out', private: true, member: false });
    sandbox.addGroup({ id: 'S0OPS', handle: 'ops', members: ['U0LEAD'] });
    sandbox.person('U0LEAD', { email: 'lead@example.com' });

    const { channels } = await web.conversations.list({ types: 'public_channel,private_channel' });
    expect(channels).toMatchObject([{ name: 'agents' }, { name: 'in', is_private: true }]);
    expect((await web.conversations.info({ channel })).channel.is_member).toBe(true);
    expect((await web.conversations.open({ users: 'U0LEAD' })).channel.id).toBe('D0LEAD');
    expect((await web.users.info({ user: 'U0LEAD' })).user.real_name).toBe('Lead');
    expect((await web.users.lookupByEmail({ email: 'lead@example.com' })).user.id).toBe('U0LEAD');
    expect((await web.usergroups.users.list({ usergroup: 'S0OPS' })).users).toEqual(['U0LEAD']);
  });
});

describe('rate limits', () => {
  test('a channel takes a burst of five posts, then one a second', async () => {
    const { web, channel, advance } = await startSlack();
    const post = (to = channel) => web.chat.postMessage({ channel: to, text: 'Hi' });
    for (let count = 0; count < 5; count++) await post();
    await expect(post()).rejects.toMatchObject({ retryAfter: 1 });
    await post('U0LEAD');

    advance(1000);
    await post();
    await expect(post('#agents')).rejects.toMatchObject({ retryAfter: 1 });
  });

  test.each([
    ['chat.update', 50],
    ['conversations.replies', 50],
    ['users.info', 100],
  ])('%s takes %i calls a minute', async (method, allowance) => {
    const { web, channel, post, advance } = await startSlack();
    const { ts } = await post();
    const call = () => web.apiCall(method, { channel, ts, text: 'Hi', user: 'U0LEAD' });
    for (let count = 0; count < allowance; count++) await call();
    advance(20_000);
    await expect(call()).rejects.toMatchObject({ retryAfter: 40 });
    advance(40_000);
    expect((await call()).ok).toBe(true);
  });
});
