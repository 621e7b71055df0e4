import type { WebClient } from '@slack/web-api';
import type { Service } from '../service/service.ts';
import type { Audience } from './audience.ts';
import type { Channels } from './channels.ts';
import type { Link } from './link.ts';
import type { OpenItems } from './open-items.ts';
import type { People } from './people.ts';

/** What listeners and job handlers work with. */
export interface SlackContext {
  service: Service;
  api: WebClient;
  link: Link;
  channels: Channels;
  people: People;
  audience: Audience;
  openItems: OpenItems;
  /** App Homes that are being drawn, by user. */
  drawings: Map<string, Promise<void>>;
  defaultChannel: string;
  /** The public address, or else the one that the service listens on. */
  inboxUrl(): string;
}
