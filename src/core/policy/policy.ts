import type { PolicyFile } from './schema.ts';

/** Stands for everyone who is active in the channel, where no on-call is set. */
export const HERE = 'here';

/** What the operator decided about where items go, and who is told when. */
export interface Policy extends PolicyFile {
  /** Slack user and user-group ids, or `HERE`. */
  onCall: string[];
  /** The reminder interval, in milliseconds. */
  remindAfter: number;
}
