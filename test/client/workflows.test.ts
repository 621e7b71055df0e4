import { expect, test } from 'vitest';
import { startClients } from './setup.ts';

const W = 'acme/api#12';
const artifact = { name: 'docs/plan.md', content: 'Draft' };

test.each([
  [{ decision: 'approve' }, { outcome: 'approved', content: 'Draft', edited: false }],
  [
    { decision: 'edit', editedContent: 'Better' },
    { outcome: 'approved', content: 'Better', edited: true },
  ],
  [
    { decision: 'changes', content: 'Shorter' },
    { outcome: 'refused', decision: 'changes', comment: 'Shorter' },
  ],
  [
    { decision: 'reject', content: 'No' },
    { outcome: 'refused', decision: 'reject', comment: 'No' },
  ],
] as const)('a review answered with %o', async (answer, expected) => {
  const { agent, person, asked } = await startClients();
  const result = agent.ask('Good?', { artifact });
  await person.feedback.respond((await asked()).id, answer);
  expect(await result).toEqual({ ...expected, item: expect.anything() });
});

test('a review that times out is neither approved nor refused', async () => {
  const { agent } = await startClients();
  expect(await agent.ask('Good?', { artifact, timeout: 0.1 })).toEqual({
    outcome: 'unanswered',
    reason: 'timeout',
    item: expect.anything(),
  });
});

test('a workflow waits at its gate, advances and goes back', async () => {
  const { agent, person } = await startClients();
  const { workflows } = agent;
  await workflows.put(W, { stages: ['plan', 'build'] });
  const { id } = await agent.feedback.create({
    content: 'Good?',
    workflowId: W,
    artifact,
    blocking: true,
  });

  await expect(workflows.advance(W, { from: 0 })).rejects.toMatchObject({
    code: 'blocked',
    problem: { blockedBy: [id] },
  });
  expect(await workflows.waitForGate(W, { timeout: 0.1 })).toMatchObject({ blocked: true });
  const clear = workflows.waitForGate(W);
  await person.feedback.respond(id, { decision: 'reject' });
  await person.workflows.release(W, { reason: 'No plan needed' });
  expect(await clear).toMatchObject({ blocked: false });

  expect(await workflows.advance(W, { from: 0 })).toMatchObject({ stage: 'build' });
  await workflows.goto(W, { stage: 0, reason: 'Again' });
  expect(await workflows.get(W)).toMatchObject({ stage: 'plan' });
  expect((await workflows.list()).items).toMatchObject([{ id: W }]);
  const page = await workflows.messages(W, { limit: 1 });
  const rest = await workflows.messages(W, { cursor: page.nextCursor });
  expect(rest.items.map(({ type }) => type)).toEqual(['answer', 'release', 'stage', 'stage']);
  await expect(workflows.get('')).rejects.toMatchObject({ code: 'invalid' });
});

test('artifacts keep their versions', async () => {
  const { artifacts } = (await startClients()).agent;
  for (const content of ['One', 'Two']) await artifacts.put(W, artifact.name, { content });
  expect(await artifacts.get(W, artifact.name)).toMatchObject({ content: 'Two' });
  expect(await artifacts.get(W, artifact.name, { version: 1 })).toMatchObject({ content: 'One' });
  expect((await artifacts.list(W)).items).toEqual([{ name: artifact.name, version: 2 }]);
});

test('a task is corrected, worked on again and completed', async () => {
  const { agent, person } = await startClients();
  const { tasks } = agent;
  const { number } = await person.tasks.correct(W, 'a/1', { issue: 'No tests' });

  expect((await tasks.iterate(W, 'a/1')).brief).toContain('No tests');
  await expect(tasks.complete(W, 'a/1')).rejects.toMatchObject({ code: 'corrections_pending' });
  await tasks.address(W, 'a/1', { number, how: 'Added them' });
  await tasks.complete(W, 'a/1');
  expect(await tasks.get(W, 'a/1')).toMatchObject({ status: 'completed', iteration: 1 });
  expect((await tasks.list(W)).items).toMatchObject([{ id: 'a/1' }]);
});
