import type { RequestListener } from 'node:http';
import { HTTPReceiver } from '@slack/bolt';
import { WebClient } from '@slack/web-api';
import type { Courier } from '../core/jobs.ts';
import type { Service } from '../service/service.ts';
import { clientOptions, libraryLogger, type SlackSettings } from './api.ts';
import { SavingApp } from './app.ts';
import { Audience } from './audience.ts';
import { CatchUp } from './catch-up.ts';
import { Channels } from './channels.ts';
import type { SlackContext } from './context.ts';
import { slackHandlers } from './delivery/handlers.ts';
import { Troubles } from './delivery/troubles.ts';
import { Link } from './link.ts';
import { Lookups } from './lookups.ts';
import { OpenItems } from './open-items.ts';
import { People } from './people.ts';
import { Socket } from './socket.ts';

export interface Slack extends Courier {
  /** In HTTP mode: what answers `POST /slack/events`. It reads the body itself. */
  requestListener?: RequestListener;
  membersOf(group: string): Promise<string[]>;
  /** Why cards cannot be delivered or people heard. Empty when all is well. */
  problems(): string[];
  /** Checks the link, mends the socket and catches up on replies, where any is due. */
  runOnce(): Promise<void>;
  stop(): Promise<void>;
}

export function createSlack(
  service: Service,
  settings: SlackSettings,
  inboxUrl: () => string,
): Slack {
  const { transport, channel: defaultChannel } = settings;
  const api = new WebClient(settings.botToken, clientOptions(settings));
  const channels = new Channels(api, service.clock);
  const catchUp = new CatchUp(service);
  const recovered = (): void => catchUp.wasDeaf();
  const link = new Link(service, api, channels, defaultChannel, recovered);
  const groups = new Lookups(service, 'group', async (usergroup) => {
    const { users = [] } = await api.usergroups.users.list({ usergroup });
    return users;
  });
  const people = new People(service, api, link);
  const slack: SlackContext = {
    service,
    api,
    link,
    channels,
    people,
    audience: new Audience(service, api),
    openItems: new OpenItems(service),
    drawings: new Map(),
    defaultChannel,
    inboxUrl,
  };
  const troubles = new Troubles(slack);

  const ears =
    'appToken' in transport
      ? new Socket(service, transport.appToken, settings, recovered)
      : new HTTPReceiver({
          ...transport,
          logger: libraryLogger((message) => service.log.warn(message)),
        });
  const socket = ears instanceof Socket ? ears : undefined;
  const app = new SavingApp(slack, settings, ears instanceof Socket ? ears.receiver : ears);

  return {
    handlers: slackHandlers(slack, troubles),
    requestListener: ears instanceof Socket ? undefined : ears.requestListener,
    membersOf: (group) => groups.get(group),
    isOpen: (lane) => lane === 'inbound' || link.isUp,
    problems: () =>
      [link.problem ?? troubles.problem, socket?.problem].filter(
        (problem) => problem !== undefined,
      ),
    async runOnce() {
      await Promise.all([link.runOnce(), socket?.runOnce(), app.idle()]);
      await catchUp.runOnce();
    },
    async stop() {
      await app.idle();
      await socket?.stop();
    },
  };
}
