import { SERVICE_NAME } from '../../core/access.ts';
import type { Change } from '../../core/change.ts';
import type { NewEvent } from '../../core/events.ts';
import { queueCard } from '../../core/feedback/delivery.ts';
import { Draft } from '../../core/feedback/draft.ts';
import { expiresAt } from '../../core/feedback/expiry.ts';
import { claimEnd, isOpen, type Item } from '../../core/feedback/item.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import type { Policy } from '../../core/policy/policy.ts';
import { pauseReminders, startReminders } from '../../core/policy/reminders.ts';
import { fixRoute } from '../../core/policy/routes.ts';

interface Circumstances {
  fingerprint: string;
  policy: Policy;
  /** The database has been connected to Slack, so a service that is running can post at once. */
  hasSlack: boolean;
  now: number;
}

/** Stores an item as it was. If it is open, its reminders start over, as if it were asked now. */
export function restoreItem(
  written: Feedback,
  { fingerprint, policy, hasSlack, now }: Circumstances,
): Change {
  const route = fixRoute(written, policy);
  const tracking = { revision: 0, fingerprint, route, mentions: [], remindersSent: 0 };
  const draft = new Draft({ ...written, delivery: { state: 'off' }, tracking }, now);

  // One whose time has run out is left for the sweep to close, and nobody is told of it.
  if (isOpen(written) && (expiresAt(draft.item) ?? Infinity) > now) {
    if (hasSlack) queueCard(draft);
    resumeReminders(draft, policy);
  }
  const { item, change } = draft.finish();
  const { version, updatedAt } = written;
  return {
    ...change,
    items: [{ ...item, version, updatedAt }],
    events: [...historyOf(item), ...(change.events ?? [])],
  };
}

function resumeReminders(draft: Draft, policy: Policy): void {
  const { item, now } = draft;
  // A ladder counts from the item's creation, less the time for which it was paused.
  draft.track({ pausedFor: now - Date.parse(item.createdAt) });
  startReminders(draft, policy);
  const claimedUntil = claimEnd(item) ?? 0;
  if (claimedUntil > now) pauseReminders(draft, claimedUntil);
}

/** The events from which the workflow's timeline is read. */
function historyOf(item: Item): NewEvent[] {
  const { id: feedbackId, workflowId, notes, dismissal, response } = item;
  const event = (
    type: NewEvent['type'],
    at: string,
    actor = SERVICE_NAME,
    detail?: NewEvent['detail'],
  ): NewEvent => ({ type, at, actor, workflowId, feedbackId, detail });

  const later = [
    ...notes.map(({ at, author }, note) => event('feedback.noted', at, author, { note })),
    dismissal &&
      event('feedback.dismissed', dismissal.at, dismissal.by, { reason: dismissal.reason }),
    response && event('feedback.resolved', response.respondedAt, response.respondedBy),
  ].filter((one) => one !== undefined);
  return [
    event('feedback.created', item.createdAt, item.createdBy),
    ...later.toSorted((one, other) => Date.parse(one.at) - Date.parse(other.at)),
  ];
}
