import { expect, test } from 'vitest';
import { Api } from '../support/api.ts';
import { openPage } from '../support/browser.ts';
import { expectSoon, handraiseIn, startProgram, startSlack, trialOf } from '../support/process.ts';

test('the printed curl line asks, a click on the page answers, and curl prints it', async (context) => {
  const server = await handraiseIn().serve();
  const trial = await trialOf(server);
  expect(server.stdout).toContain('SANDBOX');
  const { page } = await openPage(trial.page, context);

  const curl = startProgram('sh', ['-c', trial.curl]);
  await page.getByRole('button', { name: 'BullMQ' }).click();

  const { code, stdout } = await curl.ended;
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    outcome: 'answered',
    response: { selectedOption: 'BullMQ', via: 'sandbox' },
    context: { options: { length: 3 } },
  });
  await page.getByText('The agent has it').waitFor();
});

test('the API reference renders without a request to another origin', async (context) => {
  const { url } = await handraiseIn().serve({}, '--no-slack');
  const { page, requests } = await openPage(`${url}/docs`, context);

  await page.getByRole('button', { name: /Ask a person/ }).click();
  await page.getByText('Created, and on disk.').waitFor();

  expect([...new Set(requests.map((request) => new URL(request).origin))]).toEqual([url]);
});

test('open items get their cards again when the sandbox restarts', async (context) => {
  const handraise = handraiseIn();
  let server = await handraise.serve();
  const agent = new Api(() => server.url, (await trialOf(server)).key);
  const item = await agent.ask({ content: 'Which queue?', options: ['pg-boss', 'BullMQ'] });
  await expectSoon(async () => (await agent.read(item)).delivery.state).toBe('posted');
  await server.stop();

  server = await handraise.serve();
  const { page } = await openPage((await trialOf(server)).page, context);
  await page.getByRole('button', { name: 'pg-boss' }).click();

  expect((await agent.read(item, '?wait=30')).response?.selectedOption).toBe('pg-boss');
});

test('connecting Slack ends the trial: its keys, its open items and the sandbox', async () => {
  const { sandbox, settings } = await startSlack();
  const handraise = handraiseIn();
  let server = await handraise.serve();
  const trialAgent = new Api(() => server.url, (await trialOf(server)).key);
  const agent = new Api(() => server.url, await handraise.newKey('builder', 'agent'));
  const trialItem = await trialAgent.ask('Only a test');
  await server.stop();

  server = await handraise.serve(settings);
  const item = await agent.ask('For real');
  await expectSoon(async () => (await agent.read(item)).delivery.state).toBe('posted');

  expect(sandbox.messages().map((card) => card.visibleText)).toEqual([
    expect.stringContaining('For real'),
  ]);
  expect((await agent.read(trialItem)).dismissal?.reason).toBe('withdrawn');
  expect((await trialAgent.get('/v1/feedback')).status).toBe(401);
  expect((await handraise.run(['keys', 'list'])).stdout).toMatch(/trial-agent .* revoked/);
  expect(server.stdout).not.toContain('curl');
  await server.stop();

  const withoutSettings = await handraise.run(['serve']);
  expect(withoutSettings.code).toBe(1);
  expect(withoutSettings.stderr).toContain('has been connected to Slack');
});
