import { expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/core/time.ts';
import { expectProblem, listed, times } from '../support/http.ts';
import { startStory, type Story } from '../support/story.ts';

const SECRET = 'swordfish42';
const withSecret = (what: string) => `${what} ${SECRET}`;

async function erase({ newKey }: Story, { id }: { id: string }) {
  return (await newKey('owner', 'admin')).request('DELETE', `/v1/feedback/${id}`);
}

const whatTheAppShows = ({ sandbox }: Story) =>
  JSON.stringify(sandbox.messages().filter(({ user }) => user === 'U0APP'));

test("an erased item's text is gone from the API, and from the app's messages and uploads", async () => {
  const config =
    'routes: [{ escalation: all }]\nescalations: { all: { steps: [{ after: 1m, notify: S0ONCALL }, { after: 2m, notify: here }, { after: 3m, notify: U0LEAD, dm: true }] } }';
  const story = await startStory({ config });
  const { agent, lead, sandbox, slack, pass } = story;
  const question = {
    type: 'blocker',
    content: withSecret('Question') + ' and more'.repeat(1000),
    justification: withSecret('Why'),
    options: [withSecret('Label')],
    files: [withSecret('File')],
    metadata: { token: SECRET },
    deadline: { in: '1d', fallback: withSecret('Fallback') },
  };
  const { item, card } = await story.askInSlack(question);
  await agent.act(item, 'notes', { content: withSecret('Note') });
  await pass(4 * MINUTE);
  await lead.reply(card, 'Who pasted that?');
  await pass(MINUTE);
  expect(
    sandbox.messages().filter((message) => JSON.stringify(message).includes(SECRET)),
  ).toHaveLength(6);

  const { status, body } = await erase(story, item);
  await pass(MINUTE);

  expect([status, body]).toMatchObject([
    200,
    { id: item.id, outcome: 'unanswered', erasedAt: expect.any(String) },
  ]);
  expect(whatTheAppShows(story)).not.toContain(SECRET);
  expect(sandbox.messages()).toMatchObject([
    { ts: card.ts, buttons: [] },
    { text: 'Who pasted that?' },
  ]);
  for (const path of ['/v1/feedback', '/v1/events', '/v1/workflows/builder/messages']) {
    expect(JSON.stringify((await agent.get(path)).body)).not.toContain(SECRET);
  }
  expect(await listed(agent, `q=${SECRET}`)).toEqual([]);
  await pass(MINUTE);
  slack.takeAll();
});

test.each([{}, { 'idempotency-key': 'try-1' }])(
  'a retry with the headers %j gets the tombstone',
  async (headers) => {
    const story = await startStory({ transport: 'none' });
    const { agent, human } = story;
    const ask = () => agent.post('/v1/feedback', { content: SECRET }, headers);
    const { body: item } = await ask();

    await erase(story, item);

    expect(await ask()).toMatchObject({ status: 200, body: { id: item.id, content: '[erased]' } });
    expectProblem(await agent.act(item, 'notes', { content: SECRET }), 409, 'erased');
    expectProblem(await human.act(item, 'respond', { content: SECRET }), 409, 'erased');
    expect((await erase(story, item)).status).toBe(200);
  },
);

test('only an admin erases', async () => {
  const { agent, human } = await startStory({ transport: 'none' });
  const item = await agent.ask(SECRET);

  for (const key of [agent, human])
    expectProblem(await key.request('DELETE', `/v1/feedback/${item.id}`), 403, 'forbidden');
});

test('erasing a review takes its draft and its edit out of the artifact, and opens no gate', async () => {
  const story = await startStory({ transport: 'none' });
  const { agent, human } = story;
  const review = (content: string) =>
    agent.ask({ content: 'Good?', blocking: true, artifact: { name: 'plan', content } });
  const edited = await review(withSecret('Draft'));
  await human.act(edited, 'respond', { decision: 'edit', editedContent: withSecret('Edit') });
  const open = await review(withSecret('Later'));

  for (const item of [edited, open])
    expect(JSON.stringify((await erase(story, item)).body)).not.toContain(SECRET);

  for (const version of [1, 2, 3])
    expectProblem(
      await agent.get(`/v1/workflows/builder/artifacts/plan?version=${version}`),
      409,
      'erased',
    );
  expect((await agent.get('/v1/workflows/builder')).body.blockedBy).toEqual([open.id]);
});

test('a reminder that an item shares with others goes too, and so does a note on its way', async () => {
  const story = await startStory();
  const { agent, sandbox, slack, pass } = story;
  const [item] = await Promise.all(
    times(4, (n) => agent.ask({ type: 'blocker', content: n ? `Host ${n}` : SECRET })),
  );
  await pass(11 * MINUTE);
  expect(sandbox.messages().at(-1)?.visibleText).toContain(SECRET);
  sandbox.faults.fail(
    'chat.postMessage',
    {
      afterApplying: async () => {
        await erase(story, item!);
      },
    },
    { times: 1 },
  );

  await agent.act(item!, 'notes', { content: withSecret('Note') });
  await pass(MINUTE);

  expect(whatTheAppShows(story)).not.toContain(SECRET);
  expect(sandbox.messages()).toHaveLength(4);
  slack.takeAll();
});

test('retention erases what has been closed for long enough, and nothing that is open', async () => {
  const { agent, human, jump, pass } = await startStory({
    transport: 'none',
    config: 'retention: 30d',
  });
  const old = await Promise.all(times(120, (n) => agent.ask(`${SECRET} ${n}`)));
  await human.post('/v1/feedback/batch', {
    ids: old.map(({ id }) => id),
    action: 'respond',
    response: { content: 'Yes.' },
  });
  const [recent, open] = [
    await agent.ask(withSecret('Recent')),
    await agent.ask(withSecret('Open')),
  ];
  jump(DAY);
  await human.act(recent, 'dismiss');

  jump(29 * DAY);
  await pass(MINUTE);

  expect(await listed(agent, `q=${SECRET}`)).toEqual([open.id, recent.id]);
  expect(await agent.read(old[0]!)).toMatchObject({
    outcome: 'answered',
    content: '[erased]',
    response: { content: '[erased]' },
  });
  expect((await agent.ask(`${SECRET} 0`)).erasedAt).toBeUndefined();
});
