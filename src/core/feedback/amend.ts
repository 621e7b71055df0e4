import type { Actor } from '../access.ts';
import { Refusal } from '../errors.ts';
import { owe, ping } from '../policy/ping.ts';
import type { Policy } from '../policy/policy.ts';
import { restartReminders } from '../policy/reminders.ts';
import { requireResponder } from '../policy/responders.ts';
import { releaseClaim } from './claim.ts';
import { requireJustification } from './create.ts';
import type { Draft } from './draft.ts';
import { deadlineFrom } from './expiry.ts';
import { isAskedBy, isOpen, tooLate } from './item.ts';
import type { Amendment } from './requests.ts';
import type { Feedback } from './schema.ts';

/** Changes how urgent an open item is, or whose. What was asked never changes. */
export function amend(draft: Draft, actor: Actor, amendment: Amendment, policy: Policy): void {
  const { item, now } = draft;
  if (!isAskedBy(item, actor)) {
    if (actor.role === 'agent') {
      throw new Refusal(
        'forbidden',
        `Only "${item.createdBy}", which asked ${item.id}, or a person can change it.`,
      );
    }
    requireResponder(item, actor, 'change');
  }
  if (!isOpen(item)) throw tooLate(item);

  const { priority = item.priority, assignee = item.assignee } = amendment;
  // The old reason was for the old priority.
  const justification =
    amendment.justification ?? (priority === item.priority ? item.justification : undefined);
  requireJustification(item.type, priority, justification);
  const deadline = amendment.deadline
    ? deadlineFrom({ fallback: item.deadline?.fallback, ...amendment.deadline }, now)
    : item.deadline;

  const fields = { priority, justification, assignee, deadline } satisfies Partial<Feedback>;
  const changed = Object.entries(fields)
    .filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(item[name as keyof Feedback]),
    )
    .map(([name]) => name);
  if (changed.length === 0) return;
  draft.set(fields).log('feedback.updated', actor, { changed }).redraw();

  if (assignee && assignee !== item.assignee) {
    // A person who hands an item on lets go of it; an agent cannot take it from them.
    if (actor.role !== 'agent') releaseClaim(draft);
    if (item.tracking.card) owe(draft, ping({ notify: [assignee], reason: 'assigned' }));
  }
  if (priority === item.priority) return;
  restartReminders(draft, policy);
  if (!item.tracking.card && item.delivery.state !== 'off')
    draft.queue({ kind: 'post-card', feedbackId: item.id });
}
