import type { Actor } from '../access.ts';
import { Refusal } from '../errors.ts';
import type { Ping } from '../policy/ping.ts';
import type { FixedRoute } from '../policy/routes.ts';
import type { Feedback, Option } from './schema.ts';

/** Where a message is in Slack. */
export interface Trace {
  channel: string;
  ts: string;
}

export interface Card extends Trace {
  /** Whom it mentioned as it was posted, besides the assignee. */
  mentioned: string[];
  /** What did not fit on it, and was sent to its thread as a file. */
  uploads: ('question' | 'answer')[];
}

/** What the service remembers about an item for its own use. No reader sees it. */
export interface Tracking {
  /** Rises with every write, including those that leave the public `version` alone. */
  revision: number;
  /** A hash of what was asked, by which a repeat is known. */
  fingerprint: string;
  /** Asked while the sandbox stood in for Slack. */
  sandbox?: boolean;
  card?: Card;
  /** Messages besides its card that quote it, former cards included. */
  traces?: Trace[];
  /** The version of its artifact that a person's edit became. */
  editedVersion?: number;
  /** By an admin, rather than by age. */
  erasedOnRequest?: boolean;
  route?: FixedRoute;
  /** Whom the card is to mention as it is posted, besides the assignee. */
  mentions: string[];
  /** A ping that is due outside the schedule. */
  owed?: Ping & { at: number };
  remindAt?: number;
  /** On a ladder: the steps that are behind it. */
  remindersSent: number;
  /** How far claims and quiet hours have put its ladder back. */
  pausedFor?: number;
  quietUntil?: number;
  snoozed?: boolean;
  /** The PagerDuty services that were paged. */
  paged?: string[];
  /** Its thread may hold replies that we missed. Until it is read, or this time, nothing falls due. */
  rereadBy?: number;
  /** A person's note or a failed delivery that the asking key has not read yet. */
  unread?: boolean;
  dismissalRead?: boolean;
  /** Thread replies already applied, by Slack's `ts`, each with its note's index if it made one. */
  replies?: Record<string, number | 'answer' | 'ignored'>;
}

/** An item as it is stored. */
export interface Item extends Feedback {
  tracking: Tracking;
}

export function toFeedback({ tracking: _, ...feedback }: Item): Feedback {
  // The outcome leads, for whoever reads the JSON by eye.
  const { id, outcome, response } = feedback;
  return Object.assign(response ? { id, outcome, response } : { id, outcome }, feedback);
}

export function isOpen({ status }: Pick<Feedback, 'status'>): boolean {
  return status === 'pending' || status === 'acknowledged';
}

export function claimEnd({ claimedUntil }: Feedback): number | undefined {
  return claimedUntil === undefined ? undefined : Date.parse(claimedUntil);
}

export function optionsOf(item: Feedback): Option[] {
  return item.context?.options ?? [];
}

/** The label that `written` names: the same text, or the only one that differs just in case. */
export function labelNamed(item: Feedback, written: string): string | undefined {
  const labels = optionsOf(item).map(({ label }) => label);
  if (labels.includes(written)) return written;
  const plain = (label: string): string => label.normalize().trim().toLowerCase();
  const alike = labels.filter((label) => plain(label) === plain(written));
  return alike.length === 1 ? alike[0] : undefined;
}

export function isAskedBy(item: Feedback, actor: Actor): boolean {
  return actor.kind === 'key' && actor.id === item.createdBy;
}

/** The refusal for an action that came after the item closed. */
export function tooLate(item: Item): Refusal {
  const { id, response, dismissal } = item;
  const particulars = { item: toFeedback(item) };
  if (item.erasedAt)
    return new Refusal('erased', `${id} was erased. Ask again, in a new item.`, particulars);
  if (response) {
    const who = response.respondedByName ?? response.respondedBy;
    const message = `${id} was already answered by ${who}, and the first answer stands.`;
    return new Refusal('already_resolved', message, particulars);
  }
  return dismissal?.reason === 'withdrawn'
    ? new Refusal('withdrawn', `${id} was withdrawn: its agent no longer waits.`, particulars)
    : new Refusal('already_dismissed', `${id} was already dismissed.`, particulars);
}
