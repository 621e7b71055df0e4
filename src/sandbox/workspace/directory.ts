import { APP } from '../manifest.ts';
import { refuse } from '../refusal.ts';

export const TEAM = { id: 'T0SANDBOX', domain: 'sandbox' };
export const DEFAULT_CHANNEL = 'C0AGENTS';
/** Whoever is looking at the page. */
export const YOU = 'U0YOU';

export interface Profile {
  name?: string;
  email?: string;
  /** Set for someone from another organisation, in a shared channel. */
  teamId?: string;
  /** A guest reads only the channels that they are in. */
  guest?: boolean;
}

export interface User extends Profile {
  id: string;
  name: string;
  teamId: string;
}

export interface Group {
  id: string;
  handle: string;
  members: string[];
}

export interface ChannelOptions {
  id: string;
  name: string;
  private?: boolean;
  /** Whether the app is in it. It is, unless this is false. */
  member?: boolean;
  archived?: boolean;
  /** The ids of the people in it. Default: none. */
  people?: string[];
}

export interface Channel extends ChannelOptions {
  /** For a direct message, the person on the other side from the app. */
  with?: string;
}

export const usernameOf = (user: User): string => user.name.toLowerCase().replaceAll(' ', '.');

/** The workspace's people, groups and channels. */
export class Directory {
  readonly users = new Map<string, User>();
  readonly groups = new Map<string, Group>();
  readonly channels = new Map<string, Channel>();

  constructor() {
    this.addUser(APP.userId, { name: APP.name });
    this.addUser(YOU, { name: 'You', email: 'you@example.com' });
    this.groups.set('S0ONCALL', { id: 'S0ONCALL', handle: 'oncall', members: [YOU] });
    this.addChannel({ id: DEFAULT_CHANNEL, name: 'agents' });
  }

  /** Adds a person, or changes one. Unless named, `U0LEAD` is called Lead. */
  addUser(id: string, profile: Profile = {}): User {
    const word = id.replace(/^[UW]0?(?=.)/, '');
    const name = word.charAt(0) + word.slice(1).toLowerCase();
    const user = Object.assign(this.users.get(id) ?? { id, name, teamId: TEAM.id }, profile);
    this.users.set(id, user);
    return user;
  }

  addChannel(channel: Channel): Channel {
    const added = { ...channel, member: channel.member ?? true };
    this.channels.set(channel.id, added);
    return added;
  }

  user(id: string): User {
    return this.users.get(id) ?? refuse('user_not_found');
  }

  channel(id: string): Channel {
    return this.channels.get(id) ?? refuse('channel_not_found');
  }

  /** A private channel does not exist for an app that is not in it. */
  visibleChannel(id: string): Channel {
    const channel = this.channel(id);
    return channel.private && !channel.member ? refuse('channel_not_found') : channel;
  }

  joinedChannel(id: string): Channel {
    const channel = this.visibleChannel(id);
    return channel.member ? channel : refuse('not_in_channel');
  }

  /** Where a post goes, given a channel's id or name, or a person's id. */
  destination(target: string): Channel {
    if (this.users.has(target)) return this.directMessage(target);
    const named = [...this.channels.values()].find(({ name }) => name === target.replace(/^#/, ''));
    const channel = this.joinedChannel(named?.id ?? target);
    return channel.archived ? refuse('is_archived') : channel;
  }

  directMessage(userId: string): Channel {
    const id = `D${this.user(userId).id.slice(1)}`;
    return this.channels.get(id) ?? this.addChannel({ id, name: id, with: userId });
  }
}
