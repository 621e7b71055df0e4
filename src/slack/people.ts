import { setTimeout } from 'node:timers/promises';
import type { WebClient } from '@slack/web-api';
import type { Actor } from '../core/access.ts';
import { isEmail } from '../core/policy/slack-ids.ts';
import { HOUR, SECOND } from '../core/time.ts';
import type { Service } from '../service/service.ts';
import { failureOf } from './failures.ts';
import type { Link } from './link.ts';
import { Lookups } from './lookups.ts';

/** A click names its person by handle. It waits this long, of its three seconds, for a better name. */
const WAIT_FOR_NAME = SECOND / 2;

export interface Profile {
  name?: string;
  email?: string;
  /** Sees only the channels that they were invited to. */
  guest?: boolean;
  teamId?: string;
  enterpriseId?: string;
}

/** Turns Slack's users into actors. */
export class People {
  readonly profiles: Lookups<Profile>;
  readonly #names = new Map<string, { name?: string; readAt: number }>();
  readonly #idsByEmail = new Map<string, string>();

  constructor(
    private readonly service: Service,
    private readonly api: WebClient,
    private readonly link: Link,
  ) {
    this.profiles = new Lookups(service, 'user', (id) => this.#read(id));
  }

  /** `claimed` is what Slack's payload said. Slack is asked only for what that leaves open. */
  async actor(id: string, claimed: Profile): Promise<Actor> {
    const { teamId, enterpriseId } = await this.link.workspace();
    const belongs = (profile: Profile): boolean =>
      profile.teamId === teamId ||
      (enterpriseId !== undefined && profile.enterpriseId === enterpriseId);
    const settled =
      belongs(claimed) || (claimed.teamId !== undefined && enterpriseId === undefined);
    const profile = settled ? claimed : await this.profiles.get(id);
    const naming = this.nameOf(id);
    await (claimed.name
      ? Promise.race([naming, setTimeout(WAIT_FOR_NAME, 0, { ref: false })])
      : naming);
    return {
      kind: 'slack',
      id,
      name: this.knownName(id) ?? claimed.name,
      role: 'human',
      via: this.service.outlet === 'sandbox' ? 'sandbox' : 'slack',
      outsider: !belongs(profile),
    };
  }

  /** A name is a courtesy, so nothing fails for the lack of one. */
  async nameOf(id: string): Promise<string | undefined> {
    const age = this.service.clock() - (this.#names.get(id)?.readAt ?? -Infinity);
    if (this.link.isUp && age >= HOUR) await this.profiles.get(id).catch(() => {});
    return this.knownName(id);
  }

  /** The same people, with each email address replaced by its user's id, or left out if it has none. */
  async idsOf(people: string[]): Promise<string[]> {
    const ids = await Promise.all(
      people.map(async (person) => (isEmail(person) ? this.#idOf(person) : person)),
    );
    return [...new Set(ids)].filter((id) => id !== undefined);
  }

  async #idOf(email: string): Promise<string | undefined> {
    try {
      const id =
        this.#idsByEmail.get(email) ?? (await this.api.users.lookupByEmail({ email })).user?.id;
      if (id) this.#idsByEmail.set(email, id);
      return id;
    } catch (error) {
      // The card names the address, and must not wait for it.
      this.service.log.warn(
        { code: failureOf(error)?.code },
        "Could not find an assignee's email address in Slack.",
      );
      return undefined;
    }
  }

  knownName(id: string): string | undefined {
    return this.#names.get(id)?.name;
  }

  async #read(id: string): Promise<Profile> {
    const { user } = await this.api.users.info({ user: id });
    const name = user?.profile?.display_name || user?.real_name || user?.name;
    this.#names.set(id, { name, readAt: this.service.clock() });
    return {
      name,
      email: user?.profile?.email?.toLowerCase(),
      guest: user?.is_restricted || user?.is_ultra_restricted,
      teamId: user?.team_id,
      enterpriseId: user?.enterprise_user?.enterprise_id,
    };
  }
}
