import type { ConversationsMembersResponse, WebClient } from '@slack/web-api';
import { channelOf } from '../core/policy/routes.ts';
import { isGroup } from '../core/policy/slack-ids.ts';
import type { Service } from '../service/service.ts';
import type { SlackContext } from './context.ts';
import { Lookups } from './lookups.ts';
import type { Listing } from './open-items.ts';
import type { Profile } from './people.ts';

/** What Slack says about who can read a channel. */
export class Audience {
  readonly isPublic: Lookups<boolean>;
  readonly members: Lookups<Set<string>>;

  constructor(service: Service, api: WebClient) {
    this.isPublic = new Lookups(service, 'channel', async (channel) => {
      const info = await api.conversations.info({ channel });
      return info.channel?.is_private === false;
    });
    this.members = new Lookups(service, 'channel', async (channel) => {
      const members = new Set<string>();
      for await (const page of api.paginate('conversations.members', { channel, limit: 1000 })) {
        for (const id of (page as ConversationsMembersResponse).members ?? []) members.add(id);
      }
      return members;
    });
  }
}

/** Where an item's card is, or will be: an id or `#name`. */
export function cardChannel({ defaultChannel }: SlackContext, item: Listing): string {
  return item.tracking.card?.channel ?? channelOf(item) ?? defaultChannel;
}

/** One person looking at items away from their cards. They see no more than the cards show them. */
export class Viewer {
  /** A lookup failed, so something may be hidden that should not be. */
  unsure = false;
  /** Thousands of items share a few channels and routes, and each pair is settled once. */
  readonly #verdicts = new Map<string, Promise<boolean>>();
  readonly #profile: Promise<Profile | undefined>;

  constructor(
    private readonly slack: SlackContext,
    private readonly id: string,
  ) {
    this.#profile = this.#unlessFailed(slack.people.profiles.get(id));
  }

  async sees(item: Listing): Promise<boolean> {
    const { route, sandbox } = item.tracking;
    if ((sandbox === true) !== (this.slack.service.outlet === 'sandbox')) return false;
    return this.reads(cardChannel(this.slack, item), route?.responders);
  }

  /** `responders` may see an item wherever its card is. */
  reads(channel: string, responders: string[] = []): Promise<boolean> {
    const key = [channel, ...responders].join();
    const verdict = this.#verdicts.get(key) ?? this.#mayRead(channel, responders);
    this.#verdicts.set(key, verdict);
    return verdict;
  }

  async seesEveryRoute(): Promise<boolean> {
    const { service, defaultChannel } = this.slack;
    const verdicts = service.policy.routes.map(({ channel, responders }) =>
      this.#mayRead(channel ?? defaultChannel, responders ?? []),
    );
    return (await Promise.all([this.#mayRead(defaultChannel, []), ...verdicts])).every(Boolean);
  }

  async owns({ assignee, acknowledgedBy, claimedUntil }: Listing): Promise<boolean> {
    if (claimedUntil && acknowledgedBy === this.id) return true;
    return assignee !== undefined && [this.id, (await this.#profile)?.email].includes(assignee);
  }

  async #mayRead(channelName: string, responders: string[]): Promise<boolean> {
    const { audience, channels, link } = this.slack;
    const profile = await this.#profile;
    if (!profile) return false;
    const isFullMember = !profile.guest && profile.teamId === (await link.workspace()).teamId;
    if (isFullMember && (await this.#isAmong(responders))) return true;

    const channel = await this.#unlessFailed(channels.idOf(channelName));
    if (!channel) return false;
    if (isFullMember && (await this.#unlessFailed(audience.isPublic.get(channel)))) return true;
    return (await this.#unlessFailed(audience.members.get(channel)))?.has(this.id) ?? false;
  }

  async #isAmong(responders: string[]): Promise<boolean> {
    if (responders.includes(this.id)) return true;
    const groups = await Promise.all(
      responders
        .filter(isGroup)
        .map((group) => this.#unlessFailed(this.slack.service.membersOf(group))),
    );
    return groups.some((members) => members?.includes(this.id));
  }

  #unlessFailed<Answer>(lookup: Promise<Answer>): Promise<Answer | undefined> {
    return lookup.catch(() => {
      this.unsure = true;
      return undefined;
    });
  }
}
