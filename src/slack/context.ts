import type { WebClient } from '@slack/web-api';
import type { Service } from '../service/service.ts';
import type { Channels } from './channels.ts';
import type { Link } from './link.ts';
import type { People } from './people.ts';

/** What listeners and job handlers work with. */
export interface SlackContext {
  service: Service;
  api: WebClient;
  link: Link;
  channels: Channels;
  people: People;
  defaultChannel: string;
}
