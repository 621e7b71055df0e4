import type { ConversationsListResponse, WebClient } from '@slack/web-api';
import { type Clock, SECOND } from '../core/time.ts';
import { slackError } from './failures.ts';

const CHANNEL_ID = /^[CGD][A-Z0-9]+$/;
const LIST_AT_MOST_EVERY = 15 * SECOND;

/** Finds channels by name. Posting would take a name, but looking for a lost post needs the id. */
export class Channels {
  readonly #ids = new Map<string, string>();
  #listedAt = -Infinity;

  constructor(
    private readonly api: WebClient,
    private readonly clock: Clock,
  ) {}

  async idOf(channel: string): Promise<string> {
    if (CHANNEL_ID.test(channel)) return channel;
    const name = channel.replace(/^#/, '').toLowerCase();
    if (!this.#ids.has(name) && this.clock() - this.#listedAt >= LIST_AT_MOST_EVERY) {
      await this.#listUntil(name);
    }
    const id = this.#ids.get(name);
    if (id === undefined) throw slackError('channel_not_found');
    return id;
  }

  /** Throws what Slack would answer to a post, unless the app can post and listen there. */
  async check(channel: string): Promise<void> {
    const { channel: found } = await this.api.conversations.info({
      channel: await this.idOf(channel),
    });
    if (found?.is_archived) throw slackError('is_archived');
    if (found?.is_member === false) throw slackError('not_in_channel');
  }

  async #listUntil(wanted: string): Promise<void> {
    const query = { types: 'public_channel,private_channel', limit: 1000 };
    for await (const page of this.api.paginate('conversations.list', query)) {
      const { channels = [] } = page as ConversationsListResponse;
      for (const { id, name } of channels) if (id && name) this.#ids.set(name, id);
      if (this.#ids.has(wanted)) return;
    }
    // Only a listing that reached its end shows that a name is not there.
    this.#listedAt = this.clock();
  }
}
