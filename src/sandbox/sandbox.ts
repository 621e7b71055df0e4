import { getRequestListener } from '@hono/node-server';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { FaultPlan, type Faults } from './faults.ts';
import { isLocal } from './loopback.ts';
import { APP, CREDENTIALS } from './manifest.ts';
import { page } from './page/routes.ts';
import { Client } from './people/client.ts';
import { Person } from './people/person.ts';
import { Courier } from './transports/courier.ts';
import { Sockets } from './transports/sockets.ts';
import { webApi, type Call } from './transports/web-api.ts';
import {
  DEFAULT_CHANNEL,
  YOU,
  type ChannelOptions,
  type Group,
  type Profile,
} from './workspace/directory.ts';
import type { Address } from './workspace/messages.ts';
import { messageSnapshot, type Activity, type Message } from './workspace/snapshots.ts';
import { Workspace } from './workspace/workspace.ts';

export interface SandboxOptions {
  /** Default: any free one. */
  port?: number;
  /** The clock behind timestamps, rate limits, triggers and retries. */
  now?: () => number;
  /** Default: those in `manifest.yml`. */
  scopes?: string[];
}

export interface Sandbox {
  /** The page. */
  readonly url: string;
  /** For a Slack client's `slackApiUrl`. */
  readonly apiUrl: string;
  readonly botToken: string;
  readonly appToken: string;
  readonly signingSecret: string;
  /** The id of #agents, which the app is in. */
  readonly channel: string;
  /** What the app has done that people can see, in order. */
  readonly activity: readonly Activity[];
  readonly calls: readonly Call[];
  readonly faults: Faults;
  /** How many sockets are open. */
  readonly connections: number;

  /** Uses signed HTTP from now on, instead of Socket Mode. */
  sendEventsTo(url: string): void;
  addChannel(channel: ChannelOptions): void;
  archiveChannel(id: string): void;
  addGroup(group: Group): void;
  /** The person with this id, who joins the workspace on first use. */
  person(id: string, profile?: Profile): Person;
  /** The messages there are now, replies included, oldest first. Default: in every channel. */
  messages(channel?: string): Message[];
  /** As an admin would. */
  deleteMessage(message: Address): void;
  /** Resolves once each event that is due has been acknowledged or has failed. */
  settled(): Promise<void>;
  close(): Promise<void>;
}

/** Starts a stand-in for Slack on this machine's loopback address. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const { port = 0, now = () => Date.now(), scopes = APP.scopes } = options;
  // Idle connections stay open: closing one just as a client reuses it would be an unplanned fault.
  const server = createServer({ keepAliveTimeout: 0 }).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const workspace = new Workspace(url, now, scopes);
  const { directory, messages } = workspace;
  const sockets = new Sockets();
  const faults = new FaultPlan(sockets);
  const courier = new Courier(sockets, faults, now);
  workspace.on('event', (subscription, event) => courier.publish(subscription, event));

  const clients = new Map<string, Client>();
  function clientOf(id: string, profile?: Profile): Client {
    const user = directory.addUser(id, profile);
    const client = clients.get(id) ?? new Client(user, workspace, courier);
    clients.set(id, client);
    return client;
  }

  const calls: Call[] = [];
  const routes = webApi(workspace, faults, calls).route('/', page(clientOf(YOU)));
  const handle = getRequestListener(routes.fetch, { overrideGlobalObjects: false });
  server.on('request', (request, response) => {
    if (isLocal(request)) void handle(request, response);
    else response.writeHead(403).end('The sandbox answers only its own page and local programs.');
  });
  server.on('upgrade', (request, stream, head) => {
    if (isLocal(request) && !faults.isDown) sockets.accept(request, stream, head);
    else stream.destroy();
  });

  return {
    url,
    apiUrl: `${url}/api/`,
    ...CREDENTIALS,
    channel: DEFAULT_CHANNEL,
    activity: messages.activity,
    calls,
    faults,
    get connections() {
      return sockets.count;
    },
    sendEventsTo(requestUrl) {
      courier.requestUrl = requestUrl;
    },
    addChannel(channel) {
      directory.addChannel(channel);
      workspace.emit('change');
    },
    archiveChannel(id) {
      directory.channel(id).archived = true;
      workspace.emit('change');
    },
    addGroup(group) {
      for (const member of group.members) directory.addUser(member);
      directory.groups.set(group.id, group);
    },
    person: (id, profile) => new Person(clientOf(id, profile)),
    messages: (channel) =>
      messages
        .all()
        .filter((message) => !channel || message.channel === channel)
        .map((message) => messageSnapshot(message, workspace.reader)),
    deleteMessage: (message) => messages.delete(messages.get(message), 'admin'),
    settled: () => courier.settled(),
    async close() {
      courier.close();
      sockets.drop();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
