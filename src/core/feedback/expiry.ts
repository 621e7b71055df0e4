import { invalid } from '../errors.ts';
import { iso } from '../time.ts';
import { endUnanswered } from './close.ts';
import type { Draft } from './draft.ts';
import { isOpen, type Item } from './item.ts';
import type { NewDeadline } from './requests.ts';
import type { Feedback } from './schema.ts';

export function deadlineFrom(requested: NewDeadline, now: number): Feedback['deadline'] {
  const at = requested.at ?? now + (requested.in ?? 0);
  if (at > now) return { at: iso(at), fallback: requested.fallback };
  throw invalid({ path: 'deadline.at', message: `It has passed: the time is now ${iso(now)}.` });
}

export function expiresAt({ deadline, blocking, createdAt, tracking }: Item): number | undefined {
  const lifetime = blocking ? undefined : tracking.route?.expireAfter;
  const times = [deadline && Date.parse(deadline.at), lifetime && Date.parse(createdAt) + lifetime];
  return times.filter((time) => time !== undefined).toSorted((one, other) => one - other)[0];
}

/** Dismisses an item whose time had run out by `time`. True if it did. */
export function expire(draft: Draft, time = draft.now): boolean {
  const { item } = draft;
  const at = expiresAt(item) ?? Infinity;
  if (!isOpen(item) || at > time) return false;
  endUnanswered(draft, { reason: 'expired', at: iso(at) });
  // A reply that was written in time counts, even if word of it never came.
  if (item.tracking.card) draft.queue({ kind: 'read-thread', feedbackId: item.id });
  return true;
}
