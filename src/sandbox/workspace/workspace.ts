import { EventEmitter } from 'node:events';
import type { Reader } from '../layout/prose.ts';
import { Directory } from './directory.ts';
import { Messages } from './messages.ts';
import { Tickets } from './tickets.ts';
import { Views } from './views.ts';

/** Where a response URL leads: who acted, in which channel, and on which message if any. */
export interface Origin {
  user: string;
  channel: string;
  ts?: string;
}

/** All that the sandbox remembers. It emits `change` for the page and `event` for the app. */
export class Workspace extends EventEmitter<{
  change: [];
  event: [subscription: string, event: object];
}> {
  readonly directory = new Directory();
  readonly messages = new Messages(this);
  readonly views = new Views(() => this.emit('change'));
  readonly uploads = new Map<string, { name: string; content?: string }>();

  readonly triggers = new Tickets<{ user: string }>(() => this.now(), {
    lifetime: 3000,
    uses: 1,
    errors: {
      unknown: 'invalid_trigger_id',
      expired: 'expired_trigger_id',
      spent: 'exchanged_trigger_id',
    },
  });

  readonly responseUrls = new Tickets<Origin>(() => this.now(), {
    lifetime: 30 * 60_000,
    uses: 5,
    errors: { unknown: 'invalid_url', expired: 'expired_url', spent: 'used_url' },
  });

  constructor(
    readonly url: string,
    readonly now: () => number,
    readonly scopes: string[],
  ) {
    super();
    // Each open page listens, and there may be many.
    this.setMaxListeners(0);
  }

  get reader(): Reader {
    return { directory: this.directory, now: this.now(), timeZone: 'UTC' };
  }
}
