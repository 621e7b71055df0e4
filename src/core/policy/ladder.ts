import type { Draft } from '../feedback/draft.ts';
import { endOfHours } from './hours.ts';
import { page } from './pages.ts';
import { type Ping, ping, union } from './ping.ts';
import { HERE, type Policy } from './policy.ts';
import type { Ladder, Step } from './schema.ts';
import { pagerIn } from './slack-ids.ts';

/** Fires every step that is due, so that a restart loses none, and sets the time of the next. */
export function climb(draft: Draft, ladder: Ladder, policy: Policy): Ping {
  const { item, now } = draft;
  const { steps, repeat } = ladder;
  const origin = Date.parse(item.createdAt) + (item.tracking.pausedFor ?? 0);
  const applies = ({ hours }: Step): boolean => !hours || endOfHours(hours, now) !== undefined;
  const onCall: Step = { after: 0, notify: policy.onCall };

  const taken = item.tracking.remindersSent;
  const due = steps.filter(({ after }) => origin + after <= now).length;
  // A step outside its hours gives way at once to the next, and the last one to on-call.
  const reach = steps.findIndex(
    (step, index) => index >= Math.max(taken, due - 1) && applies(step),
  );
  const reached = reach < 0 ? steps.length : reach + 1;
  const repeating = taken >= steps.length;
  const firing = (repeating ? steps : steps.slice(taken, reached)).filter(applies);
  if (repeating ? firing.length === 0 : reach < 0) firing.push(onCall);

  const next = steps[reached];
  draft.track({
    remindersSent: reached,
    remindAt: next ? origin + next.after : repeat && now + repeat,
  });
  return tell(draft, firing);
}

function tell(draft: Draft, steps: Step[]): Ping {
  const notify: string[] = [];
  const dm: string[] = [];
  for (const step of steps) {
    for (const target of step.notify) {
      const pager = pagerIn(target);
      if (pager) page(draft, pager);
      else (step.dm && target !== HERE ? dm : notify).push(target);
    }
  }
  return ping({ notify: union(notify), dm: union(dm), loud: notify.length > 0 });
}
