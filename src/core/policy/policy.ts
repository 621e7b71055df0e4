/** Stands for everyone who is active in the channel, where no on-call is set. */
export const HERE = 'here';

/** What the operator decided about who is told, and when. */
export interface Policy {
  /** Slack user and user-group ids, or `HERE`. */
  onCall: string[];
  /** The reminder interval, in milliseconds. */
  remindAfter: number;
  /** Replies that say "wait", and so are never an answer. */
  holdingPhrases: string[];
}

export const HOLDING_PHRASES = [
  'looking',
  'looking now',
  'looking into it',
  'looking into this',
  'taking a look',
  "I'll take a look",
  'let me check',
  'checking',
  'investigating',
  'on it',
  "I'm on it",
  'one sec',
  'one moment',
  'hold on',
  'ack',
  'hmm',
  '👀',
];
