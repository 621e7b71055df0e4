import { mentionsIn } from '../layout/mentions.ts';
import { APP } from '../manifest.ts';
import { refuse } from '../refusal.ts';
import type { Content } from '../validation/message.ts';
import { withIds } from './ids.ts';
import { messageSnapshot, type Activity } from './snapshots.ts';
import { wireMessage } from './wire.ts';
import type { Workspace } from './workspace.ts';

interface SharedFile {
  id: string;
  name: string;
  title: string;
  content: string;
}

export interface Metadata {
  event_type: string;
  event_payload: Record<string, unknown>;
}

export interface StoredMessage extends Content {
  channel: string;
  ts: string;
  /** Set on replies: the `ts` of the thread's first message. */
  threadTs?: string;
  user: string;
  metadata?: Metadata;
  /** Whether a reply was also sent to the channel. */
  broadcast: boolean;
  files: SharedFile[];
  /** The names of the app's reactions. */
  reactions: string[];
  /** Whom it notified when it was posted. An edit notifies nobody. */
  notified: string[];
  /** Set on an ephemeral message: who alone sees it. */
  onlyFor?: string;
  /** Set on what is left of a deleted message that has replies. */
  tombstone?: boolean;
}

export type Address = Pick<StoredMessage, 'channel' | 'ts'>;

type Draft = Pick<StoredMessage, 'channel' | 'user'> & Partial<StoredMessage>;

/** Every message, oldest first. Each change is told to the app, the page and the activity list. */
export class Messages {
  readonly activity: Activity[] = [];
  readonly #workspace: Workspace;
  readonly #byTs = new Map<string, StoredMessage>();
  /** The `ts` of each reply there has been, by its thread's. */
  readonly #threads = new Map<string, string[]>();
  #lastMicroseconds = 0;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** What everyone sees, and the ephemeral messages of `viewer`. */
  all(viewer?: string): StoredMessage[] {
    return [...this.#byTs.values()].filter(({ onlyFor }) => !onlyFor || onlyFor === viewer);
  }

  find({ channel, ts }: Address, viewer?: string): StoredMessage | undefined {
    const message = this.#byTs.get(ts);
    const visible = message?.channel === channel && (message.onlyFor ?? viewer) === viewer;
    return visible ? message : undefined;
  }

  get(address: Address, viewer?: string): StoredMessage {
    return this.find(address, viewer) ?? refuse('message_not_found');
  }

  repliesTo({ channel, ts }: Address): StoredMessage[] {
    return (this.#threads.get(ts) ?? []).flatMap((ts) => this.find({ channel, ts }) ?? []);
  }

  post(draft: Draft): StoredMessage {
    const { channel, user, onlyFor } = draft;
    // A reply to a message that is gone lands in the channel.
    const parent = draft.threadTs ? this.find({ channel, ts: draft.threadTs }) : undefined;
    const content = identified({ text: '', blocks: [], attachments: [], ...draft });
    const message: StoredMessage = {
      files: [],
      reactions: [],
      ...content,
      ts: this.nextTs(),
      threadTs: parent?.threadTs ?? parent?.ts,
      broadcast: !!parent && !!draft.broadcast,
      notified: onlyFor ? [] : this.#notifiedBy(content),
    };
    const { ts, threadTs } = message;
    this.#byTs.set(ts, message);
    if (threadTs) this.#threads.set(threadTs, [...(this.#threads.get(threadTs) ?? []), ts]);

    if (user === APP.userId) {
      this.#record(onlyFor ? 'ephemeral' : message.files.length > 0 ? 'file' : 'post', message);
    }
    this.#announce(message, wireMessage(this.#workspace, message));
    return message;
  }

  update(message: StoredMessage, change: Partial<StoredMessage>): StoredMessage {
    const updated = this.#replace(message, change);
    this.#record('update', { ...updated, notified: [] });
    return updated;
  }

  delete(message: StoredMessage, by: 'app' | 'admin'): void {
    if (by === 'app') this.#record('delete', message);
    if (this.repliesTo(message).length > 0) {
      this.#replace(message, {
        tombstone: true,
        user: 'USLACKBOT',
        text: 'This message was deleted.',
        blocks: [],
        attachments: [],
        files: [],
        reactions: [],
        metadata: undefined,
      });
      return;
    }
    this.#byTs.delete(message.ts);
    this.#announceChange(message, { subtype: 'message_deleted', deleted_ts: message.ts });
  }

  react(message: StoredMessage, name: string): void {
    if (message.reactions.includes(name)) refuse('already_reacted');
    message.reactions.push(name);
    this.#record('reaction', message, name);
    this.#workspace.emit('change');
  }

  /** Timestamps follow the clock, and never repeat even while it stands still. */
  nextTs(): string {
    const now = Math.floor(this.#workspace.now()) * 1000;
    this.#lastMicroseconds = Math.max(this.#lastMicroseconds + 1, now);
    return String(this.#lastMicroseconds)
      .padStart(7, '0')
      .replace(/\d{6}$/, '.$&');
  }

  #notifiedBy(draft: Draft & Content): string[] {
    const { directory, reader } = this.#workspace;
    const recipient = directory.channel(draft.channel).with;
    const direct = recipient && recipient !== draft.user ? [recipient] : [];
    return [...new Set([...direct, ...mentionsIn(draft, reader)])];
  }

  #replace(previous: StoredMessage, change: Partial<StoredMessage>): StoredMessage {
    const next = identified({ ...previous, ...change });
    this.#byTs.set(next.ts, next);
    const message = wireMessage(this.#workspace, next);
    this.#announceChange(previous, { subtype: 'message_changed', message });
    return next;
  }

  #record(kind: Activity['kind'], stored: StoredMessage, name?: string): void {
    const message = messageSnapshot(stored, this.#workspace.reader);
    this.activity.push({ kind, at: this.#workspace.now(), message, to: message.onlyFor, name });
  }

  #announceChange(previous: StoredMessage, event: object): void {
    const previous_message = wireMessage(this.#workspace, previous);
    this.#announce(previous, { ...event, hidden: true, ts: this.nextTs(), previous_message });
  }

  #announce(about: StoredMessage, event: { ts: string; [field: string]: unknown }): void {
    this.#workspace.emit('change');
    const channel = this.#workspace.directory.channel(about.channel);
    if (about.onlyFor || !channel.member) return;
    const kind = channel.with ? 'im' : channel.private ? 'group' : 'channel';
    this.#workspace.emit('event', kind === 'im' ? 'message.im' : `message.${kind}s`, {
      ...event,
      type: 'message',
      channel: channel.id,
      channel_type: kind,
      event_ts: event.ts,
    });
  }
}

function identified<T extends Content>(content: T): T {
  return {
    ...content,
    blocks: withIds(content.blocks),
    attachments: content.attachments.map((each) => ({ ...each, blocks: withIds(each.blocks) })),
  };
}
