import { expect, test } from 'vitest';
import type { Sandbox } from '../../src/sandbox/index.ts';
import { Api } from '../support/api.ts';
import { expectSoon, handraiseIn, startSlack } from '../support/process.ts';

const QUESTION = { content: 'Which queue?', options: ['pg-boss', 'BullMQ'] };

async function startService() {
  const { sandbox, settings } = await startSlack();
  const handraise = handraiseIn();
  const key = await handraise.newKey('builder', 'agent');
  let server = await handraise.serve(settings);
  return {
    sandbox,
    agent: new Api(() => server.url, key),
    kill: () => server.stop('SIGKILL'),
    restart: async () => void (server = await handraise.serve(settings)),
  };
}

async function expectOneWorkingCard(sandbox: Sandbox, agent: Api, item: { id: string }) {
  await expectSoon(async () => (await agent.read(item)).delivery.state).toBe('posted');
  await expectSoon(async () => (await agent.get('/healthz/slack')).status).toBe(200);

  await sandbox.person('U0LEAD').click(sandbox.messages()[0]!, 'BullMQ');

  const { response } = await agent.read(item, '?wait=30');
  expect(response).toMatchObject({ selectedOption: 'BullMQ', respondedBy: 'U0LEAD' });
  await expectSoon(() => sandbox.messages()[0]?.visibleText).toContain('Answered');
  expect(sandbox.activity.filter(({ kind }) => kind === 'post')).toHaveLength(1);
}

test('kill -9 after the 201, before Slack has the card: one card, and its buttons work', async () => {
  const { sandbox, agent, kill, restart } = await startService();
  sandbox.faults.fail('chat.postMessage', { status: 503 });
  const item = await agent.ask(QUESTION);
  await kill();
  expect(sandbox.messages()).toEqual([]);

  sandbox.faults.clear();
  await restart();

  await expectOneWorkingCard(sandbox, agent, item);
});

test('kill -9 just as Slack stores the post: one card, and its buttons work', async () => {
  const { sandbox, agent, kill, restart } = await startService();
  const killed = new Promise((resolve) => {
    const afterApplying = async () => resolve(await kill());
    sandbox.faults.fail('chat.postMessage', { afterApplying }, { times: 1 });
  });
  const item = await agent.ask(QUESTION);
  await killed;
  expect(sandbox.messages()).toHaveLength(1);

  await restart();

  await expectOneWorkingCard(sandbox, agent, item);
});
