import { WebClient } from '@slack/web-api';
import { createEmulator } from 'emulate';
import { expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../src/core/time.ts';
import { startStory } from '../support/story.ts';

const TOKEN = 'xoxb-emulated';

// The sandbox shares our reading of Slack's API. This emulator is someone else's.
test('a card is posted and updated in an independent emulator of Slack', async () => {
  const emulator = await createEmulator({
    service: 'slack',
    hostname: '127.0.0.1',
    port: 0,
    seed: { tokens: { [TOKEN]: { login: 'U000000001' } } },
  });
  onTestFinished(() => emulator.close());
  const slackApiUrl = `http://127.0.0.1:${new URL(emulator.url).port}/api/`;
  const { agent, human, pass } = await startStory({
    transport: 'http',
    env: { SLACK_API_URL: slackApiUrl, SLACK_BOT_TOKEN: TOKEN, SLACK_CHANNEL: '#general' },
  });
  const slack = new WebClient(TOKEN, { slackApiUrl, retryConfig: { retries: 0 } });
  const channel = (await slack.conversations.list()).channels!.find(
    ({ name }) => name === 'general',
  );
  const history = async () => {
    await pass(MINUTE);
    return (await slack.conversations.history({ channel: channel!.id! })).messages!;
  };

  const item = await agent.ask({ content: 'Which queue?', options: ['pg-boss', 'BullMQ'] });

  const posted = await history();
  expect(posted).toMatchObject([{ text: expect.stringContaining('Which queue?') }]);
  expect(JSON.stringify(posted[0]?.blocks)).toContain('2. BullMQ');
  expect((await agent.read(item)).delivery.state).toBe('posted');

  await human.act(item, 'respond', { selectedOption: 'BullMQ' });

  const updated = await history();
  expect(updated).toMatchObject([{ ts: posted[0]?.ts, text: expect.stringMatching(/^Answered/) }]);
  expect(updated[0]?.blocks?.map(({ type }) => type)).not.toContain('actions');
});
