import { setTimeout } from 'node:timers/promises';
import type { WebClient } from '@slack/web-api';
import { MINUTE, SECOND } from '../core/time.ts';
import type { Service } from '../service/service.ts';
import { failureOf, slackError } from './failures.ts';

/** Someone who leaves a group can go on answering for this long. */
const FRESH_FOR = MINUTE;
/** A click may be waiting on the lookup, and must be acknowledged within three seconds. */
const PATIENCE = 2 * SECOND;

export class Groups {
  readonly #lookups = new Map<string, { members: Promise<string[]>; at: number }>();

  constructor(
    private readonly service: Service,
    private readonly api: WebClient,
  ) {}

  membersOf(group: string): Promise<string[]> {
    const now = this.service.clock();
    const known = this.#lookups.get(group);
    const lookup =
      known && now - known.at < FRESH_FOR ? known : { members: this.#ask(group), at: now };
    this.#lookups.set(group, lookup);
    const tooSlow = setTimeout(PATIENCE, undefined, { ref: false }).then(() =>
      Promise.reject(slackError('request_timeout')),
    );
    return Promise.race([lookup.members, tooSlow]);
  }

  async #ask(usergroup: string): Promise<string[]> {
    try {
      return (await this.api.usergroups.users.list({ usergroup })).users ?? [];
    } catch (error) {
      this.#lookups.delete(usergroup);
      this.service.log.error(
        { group: usergroup, code: failureOf(error)?.code },
        'Could not look up a Slack group.',
      );
      throw error;
    }
  }
}
