import { isOpen, type Item } from '../../core/feedback/item.ts';
import type { Job, JobResult, WorkOf } from '../../core/jobs.ts';
import { HERE } from '../../core/policy/policy.ts';
import type { SlackContext } from '../context.ts';
import { renderReminder, renderSharedReminder } from '../views/reminder.ts';
import { type CardJob, postOnce, threadOf } from './threads.ts';

/** An item may have been answered or claimed while its reminder waited for its turn. */
function stillWaits(item: Item | undefined): item is Item {
  return item !== undefined && isOpen(item) && !item.claimedUntil;
}

export async function remind(
  slack: SlackContext,
  work: CardJob<WorkOf<'remind'>>,
): Promise<JobResult> {
  const { job, item, card } = work;
  const { notify, loud } = job.work;
  if (!stillWaits(item)) return 'skipped';
  // In a thread, @here cannot be relied on to reach anyone.
  const place = notify.includes(HERE) ? { channel: card.channel } : threadOf(card);
  await postOnce(slack, work, place, renderReminder(item, notify, slack.service.clock()), loud);
  return 'done';
}

export async function remindMany(
  slack: SlackContext,
  job: Job<WorkOf<'remind-many'>>,
): Promise<JobResult> {
  const { feedbackIds, notify, flood } = job.work;
  const items = await Promise.all(feedbackIds.map((id) => slack.service.store.feedback.get(id)));
  const waiting = items.filter(stillWaits);
  const channel = waiting.find((item) => item.tracking.card)?.tracking.card?.channel;
  const [item] = items;
  if (!item || !channel) return 'skipped';
  await postOnce(slack, { job, item }, { channel }, renderSharedReminder(waiting, notify, flood));
  return 'done';
}
