import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import type { Role } from '../../src/core/access.ts';
import { MINUTE, SECOND } from '../../src/core/time.ts';
import { startSandbox } from '../../src/sandbox/index.ts';
import { type Server, startServer } from '../../src/server.ts';
import { createKey } from '../../src/service/keys.ts';
import { createLogger } from '../../src/service/log.ts';
import { Api } from './api.ts';
import { storyDatabase } from './database.ts';
import { Onlooker } from './onlooker.ts';
import { scratchFolder } from './scratch.ts';

export const TRANSPORTS = ['socket', 'http'] as const;

/** A Monday morning. */
const START = '2027-01-04T09:00:00Z';
/** How far an expectation lets the clock run while jobs wait for their pace or a retry. */
const PATIENCE = 5 * SECOND;

export interface StoryOptions {
  /** `none` runs the service as `--no-slack` does. */
  transport?: (typeof TRANSPORTS)[number] | 'none';
  env?: Record<string, string | undefined>;
  /** The text of `handraise.yml`. */
  config?: string;
  startAt?: string;
}

export type Story = Awaited<ReturnType<typeof startStory>>;

/**
 * Starts the real service, with real Bolt and a real database, against the sandbox and on a clock
 * that only the test moves. The test fails if the app did anything in Slack that it did not expect.
 */
export async function startStory({
  transport = 'socket',
  env = {},
  config = '',
  startAt = START,
}: StoryOptions = {}) {
  let time = Date.parse(startAt);
  const clock = () => time;
  const folder = scratchFolder();
  writeFileSync(join(folder, 'handraise.yml'), config);
  const sandbox = await startSandbox({ now: clock });
  const { store, db, refuseWrites } = await storyDatabase(folder);
  const logs: string[] = [];
  const log = createLogger({ write: (line) => logs.push(line) });
  let server: Server | undefined;
  let url = '';
  let lastJobAt = time;

  /** Starts the service again after `stop`, on the same port and database. */
  async function start(changes: StoryOptions['env'] = {}) {
    const environment = {
      PORT: url ? new URL(url).port : '0',
      SLACK_API_URL: sandbox.apiUrl,
      SLACK_BOT_TOKEN: sandbox.botToken,
      SLACK_CHANNEL: sandbox.channel,
      SLACK_APP_TOKEN: transport === 'socket' ? sandbox.appToken : undefined,
      SLACK_SIGNING_SECRET: transport === 'http' ? sandbox.signingSecret : undefined,
      HANDRAISE_ONCALL: 'S0ONCALL',
      HANDRAISE_CONFIG: join(folder, 'handraise.yml'),
      ...env,
      ...changes,
    };
    const settings = readSettings(environment, { slack: transport !== 'none' });
    server = await startServer({ settings, store, log, clock, manual: true });
    url = server.url;
    if (transport === 'http') sandbox.sendEventsTo(`${url}/slack/events`);
    await settle();
  }

  async function stop() {
    await server?.close();
    server = undefined;
    // `fetch` must find its old connections closed, or it would use one after a restart.
    await vi.waitUntil(
      () =>
        fetch(url)
          .catch(({ cause }) => cause.code === 'ECONNREFUSED')
          .then((gone) => gone === true),
      { timeout: 30_000, interval: 5 },
    );
  }

  /** Does all that is due, without moving the clock. */
  async function settle() {
    await sandbox.settled();
    while (await server?.runOnce()) {
      lastJobAt = time;
      await sandbox.settled();
    }
  }

  const hasJobs = async () => server !== undefined && (await store.jobs.lanes()).length > 0;

  /** Lets time pass while the service runs: in small steps while jobs wait, and else by `step`. */
  async function pass(span: number, step = 10 * SECOND) {
    await settle();
    lastJobAt = time;
    for (const end = time + span; time < end; await settle()) {
      const smallStep = time - lastJobAt < MINUTE ? SECOND : Math.min(step, 10 * SECOND);
      time = Math.min(end, time + ((await hasJobs()) ? smallStep : step));
    }
  }

  const slack = new Onlooker(sandbox, async (done) => {
    await settle();
    for (const end = time + PATIENCE; !done() && time < end && (await hasJobs()); await settle()) {
      time += SECOND / 4;
    }
  });

  async function newKey(name: string, role: Role, ...scopes: string[]) {
    const request = { name, role, scopes: scopes.length > 0 ? scopes : undefined };
    return new Api(() => url, await createKey({ store, clock }, request));
  }

  onTestFinished(async ({ task }) => {
    try {
      if (task.result?.state !== 'fail') await slack.expectNothing();
    } finally {
      await server?.close();
      await Promise.all([sandbox.close(), store.close()]);
    }
  });

  await start();
  const agent = await newKey('builder', 'agent');

  return {
    agent,
    human: await newKey('operator', 'human'),
    lead: sandbox.person('U0LEAD'),
    slack,
    sandbox,
    store,
    db,
    refuseWrites,
    folder,
    logs,
    clock,
    url: () => url,
    newKey,
    start,
    stop,
    settle,
    pass,
    /** Moves the clock with nothing running meanwhile. */
    jump: (span: number) => void (time += span),
    /** The agent asks, and its card appears. */
    askInSlack: async (fields: object | string) => {
      const item = await agent.ask(fields);
      return { item, card: await slack.expectPost(item.id) };
    },
  };
}
