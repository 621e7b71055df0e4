import { expect, onTestFinished, test, vi } from 'vitest';
import { Handraise, HandraiseError } from '../../src/index.ts';
import { eventually, startClients, startProxy } from './setup.ts';

test('an item goes through every action', async () => {
  const { agent, person } = await startClients();
  const { id } = await agent.feedback.create({ content: 'Which?', files: ['a.ts'] });
  const change = { priority: 'high', justification: 'Release day' } as const;

  expect(await agent.feedback.update(id, change)).toMatchObject(change);
  expect(await agent.feedback.summary()).toMatchObject({ open: 1, highestPriority: 'high' });
  const { status, version } = await person.feedback.acknowledge(id, { for: '5m' });
  expect(status).toBe('acknowledged');
  const news = agent.feedback.get(id, { wait: '1m', after: version });
  await person.feedback.batch({ ids: [id], action: 'dismiss', note: 'Stale' });
  expect(await news).toMatchObject({ dismissal: { note: 'Stale' }, context: { files: ['a.ts'] } });
});

test('lists take one value or several, and `all` follows the pages', async () => {
  const { agent } = await startClients();
  const workflowId = 'acme/api#12 & more';
  for (const type of ['idea', 'question', 'blocker', 'idea'] as const) {
    await agent.feedback.create({ content: 'Hm?', type, workflowId });
  }
  expect((await agent.feedback.list({ type: 'idea', workflowId })).items).toHaveLength(2);
  const ids = [];
  for await (const { id } of agent.feedback.all({ type: ['idea', 'blocker'], limit: 2 }))
    ids.push(id);
  expect(ids).toEqual(['FB-004', 'FB-003', 'FB-001']);
});

test("a refusal carries the problem's code, and is not tried again", async () => {
  const { client, person } = await startClients();
  const onRetry = vi.fn();
  const agent = client({ onRetry });
  const { id } = await agent.feedback.create({ content: 'Which?' });
  await person.feedback.respond(id, { content: 'This' });

  const late = await agent.feedback.withdraw(id).catch((error) => error);
  expect(late).toBeInstanceOf(HandraiseError);
  expect(late).toMatchObject({ code: 'already_resolved', status: 409, problem: { item: { id } } });
  await expect(agent.ask(' ')).rejects.toMatchObject({
    problem: { errors: [{ path: 'content' }] },
  });
  await expect(agent.wait('../events')).rejects.toMatchObject({ code: 'not_found' });
  expect(onRetry).not.toHaveBeenCalled();
});

test('a page or a redirect is not taken for the service', async () => {
  const { client, story } = await startClients();
  const url = await startProxy(story.url(), [
    (response) => response.end('<h1>Sign in</h1>'),
    (response) => response.writeHead(301, { location: '/v1/feedback' }).end(),
    (response) => response.end('<h1>Sign in</h1>'),
  ]);
  const agent = client({ url });
  const unexpected = { code: 'unexpected_response' };
  await expect(agent.ask('Ship?')).rejects.toMatchObject(unexpected);
  await expect(agent.ask('Ship?')).rejects.toMatchObject(unexpected);
  await expect(agent.events.follow().next()).rejects.toMatchObject(unexpected);
});

test('settings come from the environment, and a bad one is named without the key', async () => {
  const { story } = await startClients();
  vi.stubEnv('HANDRAISE_URL', `${story.url()}/`).stubEnv('HANDRAISE_KEY', `${story.agent.key}\r\n`);
  onTestFinished(() => void vi.unstubAllEnvs());

  expect(await new Handraise().feedback.summary()).toMatchObject({ open: 0 });
  expect(() => new Handraise({ url: 'localhost:4100' })).toThrow('HANDRAISE_URL');
  expect(() => new Handraise({ key: 'secret\nkey' })).toThrow(/^(?!.*secret).*HANDRAISE_KEY/);
});

test('a follower that is cut off before its first event misses none and repeats none', async () => {
  const { agent, story, client } = await startClients();
  await agent.feedback.create({ content: 'Before' });
  // Once the service is back, the follower is held up until an event has happened without it.
  let held = Promise.resolve();
  const follower = client({ fetch: (...request) => held.then(() => fetch(...request)) });
  const stop = new AbortController();
  const onConnect = vi.fn();
  const seen: unknown[] = [];
  const following = (async () => {
    for await (const event of follower.events.follow({ signal: stop.signal, onConnect })) {
      seen.push(event.feedbackId);
    }
  })();
  await eventually(() => onConnect.mock.calls.length === 1);

  for (const count of [1, 2]) {
    let release = () => {};
    held = new Promise((resolve) => (release = resolve));
    await story.stop();
    await story.start();
    await agent.feedback.create({ content: 'Meanwhile' });
    release();
    await eventually(() => seen.length >= count);
  }
  stop.abort();
  await following;
  expect(seen).toEqual(['FB-002', 'FB-003']);
});

test('a follower with a bad key fails instead of trying for ever', async () => {
  const { client } = await startClients();
  const events = client({ key: 'wrong' }).events.follow();
  await expect(events.next()).rejects.toMatchObject({ code: 'unauthorized' });
});
