import { createTask } from 'node-cron';
import type { Settings } from './config/settings.ts';
import { SetupError } from './core/errors.ts';
import { type Clock, SECOND } from './core/time.ts';
import { createApp } from './http/app.ts';
import { listen } from './http/listen.ts';
import { Worker } from './jobs/worker.ts';
import { pagerDutyCourier } from './notify/pagerduty.ts';
import { webhookCourier } from './notify/webhooks.ts';
import { type Sandbox, startSandbox } from './sandbox/index.ts';
import { rereadThreads } from './service/catch-up.ts';
import type { Logger } from './service/log.ts';
import { adoptOpenItems } from './service/outlet.ts';
import { createService, type Service } from './service/service.ts';
import { Sweep } from './service/sweep.ts';
import type { SlackSettings } from './slack/api.ts';
import { createSlack, type Slack } from './slack/slack.ts';
import type { Store } from './store/port.ts';

export interface ServerOptions {
  settings: Settings;
  /** The caller opens it, and closes it after the server. */
  store: Store;
  log: Logger;
  clock?: Clock;
  /** Nothing runs by itself: the caller drives the workers with `runOnce`. */
  manual?: boolean;
}

export interface Server {
  url: string;
  service: Service;
  /** Stands in for Slack where that is not set up. */
  sandbox?: Sandbox;
  /** Does all that is due now, once. Returns how many jobs ran. */
  runOnce(): Promise<number>;
  close(): Promise<void>;
}

export async function startServer({
  settings,
  store,
  log,
  clock = Date.now,
  manual,
}: ServerOptions): Promise<Server> {
  const { policy, limits } = settings;
  const sandbox = settings.slack ? undefined : await standInForSlack(settings, store, clock);
  const slackSettings = sandbox
    ? settingsFor(sandbox)
    : settings.slack === 'off'
      ? undefined
      : settings.slack;
  const outlet = sandbox ? 'sandbox' : slackSettings ? 'slack' : 'none';

  const membersOf = async (group: string): Promise<string[]> => slack?.membersOf(group) ?? [];
  const service = createService({ store, clock, log, policy, limits, outlet, membersOf });
  const slack: Slack | undefined = slackSettings && createSlack(service, slackSettings);
  const sweep = new Sweep(service);
  const worker = new Worker(service, [
    pagerDutyCourier(service),
    webhookCourier(service),
    ...(slack ? [slack] : []),
  ]);
  // With Slack this waits until the token has proved good, so that a typo ends no trial.
  if (outlet !== 'slack') await adoptOpenItems(service);
  // Before the first sweep, so that nothing expires or escalates whose answer is in its thread.
  if (outlet === 'slack') await rereadThreads(service);

  const listener = await listen(createApp(service, slack), settings.host, settings.port).catch(
    async (error) => {
      await sandbox?.close();
      throw error;
    },
  );

  const running = new Set<Promise<void>>();
  const inBackground =
    (name: string, work: () => Promise<void> | undefined) => (): Promise<void> => {
      const run = Promise.resolve(work())
        .catch((err) => log.error({ err }, `${name} failed, and will run again.`))
        .finally(() => running.delete(run));
      running.add(run);
      return run;
    };
  const mendSlack = inBackground('Checking on Slack', () => slack?.runOnce());
  const sweeping = createTask(
    settings.sweep,
    inBackground('The sweep', () => sweep.runOnce()),
    { noOverlap: true, logger: quiet },
  );
  const mending = manual ? undefined : setInterval(() => void mendSlack(), SECOND);
  if (!manual) {
    worker.start();
    await sweeping.start();
    const connected = mendSlack();
    if (sandbox) await connected;
  }

  return {
    url: listener.url,
    service,
    sandbox,
    async runOnce() {
      await slack?.runOnce();
      await sweep.runOnce();
      return worker.runOnce();
    },
    async close() {
      clearInterval(mending);
      service.waiters.release();
      await Promise.all([
        sweeping.destroy(),
        listener.close(),
        worker.stop(),
        slack?.stop(),
        ...running,
      ]);
      await sandbox?.close();
    },
  };
}

/** node-cron warns of each beat that it missed, but the next sweep takes whatever is due. */
const quiet = { info() {}, warn() {}, error() {}, debug() {} };

/** Whoever can open the sandbox's page can answer, so it is only for a trial on one's own machine. */
async function standInForSlack(
  { host, port }: Settings,
  store: Store,
  now: Clock,
): Promise<Sandbox> {
  const choices =
    'Set SLACK_BOT_TOKEN, SLACK_APP_TOKEN and SLACK_CHANNEL, or start with --no-slack.';
  if (!/^(localhost|::1|127(\.\d+){3})$/i.test(host)) {
    throw new SetupError(
      `Slack is not set up, and the sandbox is only for a loopback HOST. ${choices}`,
    );
  }
  if (await store.facts.get('workspace')) {
    throw new SetupError(
      `This database has been connected to Slack, so the sandbox will not stand in. ${choices}`,
    );
  }
  // The next port, if it is free, keeps the page's address the same from one run to the next.
  return startSandbox({ now, port: port && port + 1 }).catch(() => startSandbox({ now }));
}

function settingsFor({ botToken, appToken, channel, apiUrl }: Sandbox): SlackSettings {
  return { botToken, channel, apiUrl, transport: { appToken } };
}
