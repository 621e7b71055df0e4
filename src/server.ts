import type { Settings } from './config/settings.ts';
import { SetupError } from './core/errors.ts';
import type { Clock } from './core/time.ts';
import { createApp } from './http/app.ts';
import { listen } from './http/listen.ts';
import { Leadership } from './jobs/leadership.ts';
import { EVERY_SECOND, Routines } from './jobs/routines.ts';
import { Worker } from './jobs/worker.ts';
import { pagerDutyCourier } from './notify/pagerduty.ts';
import { webhookCourier } from './notify/webhooks.ts';
import type { Sandbox } from './sandbox/index.ts';
import { rereadThreads } from './service/catch-up.ts';
import type { Logger } from './service/log.ts';
import { adoptOpenItems } from './service/outlet.ts';
import { createService, type Service } from './service/service.ts';
import { Sweep } from './service/sweep.ts';
import type { SlackSettings } from './slack/api.ts';
import { createSlack, type Slack } from './slack/slack.ts';
import type { Seat, Store } from './store/port.ts';

interface ServerOptions {
  settings: Settings;
  /** The caller opens it, and closes it after the server. */
  store: Store;
  log: Logger;
  /** Default: the database's. */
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

export async function startServer(options: ServerOptions): Promise<Server> {
  const { settings, store, clock = store.now } = options;
  const seat = await store.takeSeat();
  let sandbox: Sandbox | undefined;
  const leave = async (): Promise<void> => {
    // A lease that cannot be handed back runs out by itself.
    await Promise.allSettled([sandbox?.close(), seat.leave()]);
  };
  try {
    sandbox = settings.slack ? undefined : await standInForSlack(settings, store, clock);
    const server = await assemble({ ...options, clock }, seat, sandbox);
    return { ...server, close: () => server.close().finally(leave) };
  } catch (error) {
    await leave();
    throw error;
  }
}

async function assemble(
  { settings, store, log, clock, manual }: ServerOptions & { clock: Clock },
  seat: Seat,
  sandbox?: Sandbox,
): Promise<Server> {
  const { policy, limits, publicUrl } = settings;
  const slackSettings =
    settings.slack === 'off' ? undefined : (settings.slack ?? (sandbox && settingsFor(sandbox)));
  const outlet = sandbox ? 'sandbox' : slackSettings ? 'slack' : 'none';

  const membersOf = async (group: string): Promise<string[]> => slack?.membersOf(group) ?? [];
  const service = createService({
    store,
    clock,
    log,
    policy,
    limits,
    outlet,
    membersOf,
    publicUrl,
  });
  const inboxUrl = (): string => publicUrl ?? listener.url;
  const slack: Slack | undefined = slackSettings && createSlack(service, slackSettings, inboxUrl);
  const couriers = [pagerDutyCourier(service), webhookCourier(service), ...(slack ? [slack] : [])];
  const leadership = new Leadership(service, seat);
  const worker = new Worker(service, couriers, leadership);
  const sweep = new Sweep(service);
  const sweepIfLeading = async (): Promise<void> =>
    leadership.isHeld ? sweep.runOnce() : undefined;

  // With Slack this waits until the token has proved good, so that a typo ends no trial.
  if (outlet !== 'slack') await adoptOpenItems(service);
  // Before the first sweep, so that nothing expires or escalates whose answer is in its thread.
  if (outlet === 'slack') await rereadThreads(service);
  await leadership.runOnce();
  const listener = await listen(createApp(service, slack), settings.host, settings.port, log);

  const routines = new Routines(log);
  if (!manual) {
    worker.start();
    routines.add('Renewing the lease', EVERY_SECOND, () => leadership.runOnce());
    routines.add('The sweep', settings.sweep, sweepIfLeading);
    const connected = routines.add('Checking on Slack', EVERY_SECOND, async () =>
      slack?.runOnce(),
    )();
    if (sandbox) await connected;
  }

  return {
    url: listener.url,
    service,
    sandbox,
    async runOnce() {
      await Promise.all([leadership.runOnce(), slack?.runOnce()]);
      await sweepIfLeading();
      return worker.runOnce();
    },
    async close() {
      service.waiters.release();
      await Promise.all([routines.stop(), listener.close(), worker.stop(), slack?.stop()]);
    },
  };
}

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
  // Loaded here, so that a service with real Slack does not carry it.
  const { startSandbox } = await import('./sandbox/index.ts');
  // The next port, if it is free, keeps the page's address the same from one run to the next.
  return startSandbox({ now, port: port && port + 1 }).catch(() => startSandbox({ now }));
}

function settingsFor({ botToken, appToken, channel, apiUrl }: Sandbox): SlackSettings {
  return { botToken, channel, apiUrl, transport: { appToken } };
}
