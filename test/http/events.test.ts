import { describe, expect, test } from 'vitest';
import { expectInvalid, openStream, startApi, times } from '../support/http.ts';

test("the log tells an item's story, oldest first, without its text", async () => {
  const { agent, human } = await startApi();
  const item = await agent.ask({ content: 'Secret?', workflowId: 'w' });
  await human.act(item, 'acknowledge');
  await agent.act(item, 'notes', { content: 'Secret note.' });
  await human.act(item, 'dismiss', { note: 'Secret reason.' });
  await human.act(item, 'respond', { content: 'Secret answer.' });
  await agent.read(item);

  const events = await agent.events(item);

  expect(events).toMatchObject(
    [
      ['feedback.created', 'builder'],
      ['feedback.acknowledged', 'operator'],
      ['feedback.noted', 'builder'],
      ['feedback.dismissed', 'operator'],
      ['feedback.resolved', 'operator'],
      ['feedback.received', 'builder'],
    ].map(([type, actor]) => ({ type, actor, at: item.createdAt, workflowId: 'w' })),
  );
  expect(JSON.stringify(events)).not.toContain('Secret');
});

test('a filtered log can be polled by its cursor, which is always there', async () => {
  const { agent } = await startApi();
  let cursor = '';
  const poll = async () => {
    const { body } = await agent.get(`/v1/events?workflowId=a&limit=2&cursor=${cursor}`);
    expect(body.nextCursor).toMatch(/^\d+$/);
    cursor = body.nextCursor;
    return body.items.map((event) => event.feedbackId);
  };

  expect(await poll()).toEqual([]);
  for (const [content, workflowId] of ['a', 'b', 'a', 'a'].entries()) {
    await agent.ask({ content, workflowId });
  }

  expect([await poll(), await poll(), await poll()]).toEqual([
    ['FB-001', 'FB-003'],
    ['FB-004'],
    [],
  ]);
});

describe('a stream', () => {
  test('starts now, and sends each event under its id and type', async () => {
    const story = await startApi();
    await story.agent.ask('Before?');
    const stream = await openStream(story, story.human);

    const [logged] = await story.agent.events(await story.agent.ask('After?'));

    expect(await stream.take(1)).toEqual([
      { id: String(logged.id), event: 'feedback.created', data: logged },
    ]);
  });

  test('of one item starts at its creation', async () => {
    const story = await startApi();
    const [other, item] = [await story.agent.ask('Other?'), await story.agent.ask('Which?')];
    const stream = await openStream(story, story.agent, 'feedbackId=fb-2');

    await story.human.act(other, 'acknowledge');
    await story.human.act(item, 'dismiss');

    expect(await stream.take(2)).toMatchObject([
      { event: 'feedback.created', data: { feedbackId: item.id } },
      { event: 'feedback.dismissed', data: { feedbackId: item.id } },
    ]);
  });

  test('ends at a shutdown, and resumes from Last-Event-ID with no gap or repeat', async () => {
    const story = await startApi();
    const { agent, human } = story;
    await agent.ask('Before?');
    const first = await openStream(story, human);
    await story.stop();
    await story.start();
    expect(await first.take(1)).toEqual([]);
    await Promise.all(times(10, (index) => agent.ask(`Missed ${index}?`)));

    const headers = { 'last-event-id': first.startId };
    const resumed = await openStream(story, human, 'cursor=0&limit=3', headers);
    await Promise.all(times(10, (index) => agent.ask(`Live ${index}?`)));

    const logged = (await human.get('/v1/events')).body.items.slice(1);
    expect((await resumed.take(20)).map(({ data }) => data)).toEqual(logged);
  });

  test('is refused, naming the header, if Last-Event-ID is no id', async () => {
    const { human } = await startApi();
    const headers = { accept: 'text/event-stream', 'last-event-id': 'FB-001' };
    expectInvalid(await human.get('/v1/events', headers), 'Last-Event-ID');
  });
});
