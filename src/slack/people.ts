import type { WebClient } from '@slack/web-api';
import type { Actor } from '../core/access.ts';
import { isEmail } from '../core/policy/slack-ids.ts';
import { HOUR } from '../core/time.ts';
import type { Service } from '../service/service.ts';
import { failureOf } from './failures.ts';
import type { Link } from './link.ts';

interface Profile {
  name?: string;
  teamId?: string;
  enterpriseId?: string;
}

/** Turns Slack's users into actors. */
export class People {
  readonly #profiles = new Map<string, Profile & { readAt: number }>();
  readonly #idsByEmail = new Map<string, string>();

  constructor(
    private readonly service: Service,
    private readonly api: WebClient,
    private readonly link: Link,
  ) {}

  /** `claimed` is what Slack's payload said. Slack is asked only for what that leaves open. */
  async actor(id: string, claimed: Profile): Promise<Actor> {
    const { teamId, enterpriseId } = await this.link.workspace();
    const belongs = (profile: Profile): boolean =>
      profile.teamId === teamId ||
      (enterpriseId !== undefined && profile.enterpriseId === enterpriseId);
    const settled =
      belongs(claimed) || (claimed.teamId !== undefined && enterpriseId === undefined);
    const profile = settled ? claimed : await this.#profile(id);
    return {
      kind: 'slack',
      id,
      name: this.knownName(id) ?? claimed.name ?? (await this.nameOf(id)),
      role: 'human',
      via: this.service.outlet === 'sandbox' ? 'sandbox' : 'slack',
      outsider: !belongs(profile),
    };
  }

  /** A name is a courtesy, so nothing waits or fails for the lack of one. */
  async nameOf(id: string): Promise<string | undefined> {
    if (this.link.isUp) await this.#profile(id).catch(() => {});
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
    return this.#profiles.get(id)?.name;
  }

  async #profile(id: string): Promise<Profile> {
    const now = this.service.clock();
    const known = this.#profiles.get(id);
    if (known && now - known.readAt < HOUR) return known;
    const { user } = await this.api.users.info({ user: id });
    const profile = {
      name: user?.profile?.display_name || user?.real_name || user?.name,
      teamId: user?.team_id,
      enterpriseId: user?.enterprise_user?.enterprise_id,
      readAt: now,
    };
    this.#profiles.set(id, profile);
    return profile;
  }
}
