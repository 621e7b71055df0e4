import { leaveTrace } from '../../core/feedback/erase.ts';
import { isOpen, type Item, type Trace } from '../../core/feedback/item.ts';
import { type Job, jobFor, type JobResult, type WorkOf } from '../../core/jobs.ts';
import { owe, ping } from '../../core/policy/ping.ts';
import { HERE } from '../../core/policy/policy.ts';
import { isGroup } from '../../core/policy/slack-ids.ts';
import { reviseItem } from '../../service/items.ts';
import type { SlackContext } from '../context.ts';
import { failureOf } from '../failures.ts';
import { MOST_LISTED, renderReminder, renderSharedReminder } from '../views/reminder.ts';
import type { FloodGuard } from './flood.ts';
import type { Place } from './outbox.ts';
import { type CardJob, postOnce, threadOf } from './threads.ts';

/** After this many failures of a direct message, its reader is mentioned in the channel instead. */
const MOST_DM_FAILURES = 3;

/** An item may have been answered or claimed while its reminder waited for its turn. */
function stillWaits(item: Item | undefined): item is Item {
  return item !== undefined && isOpen(item) && !item.claimedUntil;
}

async function stillWaiting({ service }: SlackContext, ids: string[]): Promise<Item[]> {
  const items = await Promise.all(ids.map((id) => service.store.feedback.get(id)));
  return items.filter(stillWaits);
}

/** Each item that a reminder quotes notes where, so that erasing it can reach the reminder. */
async function remember({ service }: SlackContext, items: Item[], trace: Trace): Promise<void> {
  await Promise.all(
    items
      .slice(0, MOST_LISTED)
      .map(({ id }) => reviseItem(service, id, (draft) => leaveTrace(draft, trace))),
  );
}

export async function remind(
  slack: SlackContext,
  { job, item, card }: CardJob<WorkOf<'remind'>>,
): Promise<JobResult> {
  const { loud, reason } = job.work;
  if (reason === 'assigned' ? !isOpen(item) : !stillWaits(item)) return 'skipped';
  const notify = await slack.people.idsOf(job.work.notify);
  // In a thread, @here cannot be relied on to reach anyone.
  const place: Place = notify.includes(HERE) ? { channel: card.channel } : threadOf(card);
  const ts = await postOnce(
    slack,
    job,
    place,
    renderReminder(item, notify, slack.service.clock(), reason),
    loud,
  );
  if (!place.threadTs) await remember(slack, [item], { channel: card.channel, ts });
  return 'done';
}

export async function remindMany(
  slack: SlackContext,
  guard: FloodGuard,
  job: Job<WorkOf<'remind-many'>>,
): Promise<JobResult> {
  const retryAfter = guard.waitBeforeSharing(job, slack.service.clock());
  if (retryAfter > 0) return { retryAfter };
  const { feedbackIds, notify, flood } = job.work;
  const items = await stillWaiting(slack, feedbackIds);
  const channel = items.find((item) => item.tracking.card)?.tracking.card?.channel;
  if (!channel) return 'skipped';
  const ts = await postOnce(
    slack,
    job,
    { channel },
    renderSharedReminder(items, await slack.people.idsOf(notify), flood),
  );
  guard.countShared(job, slack.service.clock());
  await remember(slack, items, { channel, ts });
  return 'done';
}

export async function sendDirect(slack: SlackContext, job: Job<WorkOf<'dm'>>): Promise<JobResult> {
  const { service, api } = slack;
  const { to, feedbackIds } = job.work;
  const items = await stillWaiting(slack, feedbackIds);
  const [item, another] = items;
  if (!item) return 'skipped';

  try {
    if (isGroup(to)) {
      const members = await service.membersOf(to);
      await service.store.commit({
        jobs: members.map((user) => jobFor(item, { ...job.work, to: user }, user)),
      });
      return 'done';
    }
    const channel = (await api.conversations.open({ users: to })).channel?.id ?? to;
    const message = another
      ? renderSharedReminder(items, [], false)
      : renderReminder(item, [], service.clock());
    await remember(slack, items, { channel, ts: await postOnce(slack, job, { channel }, message) });
  } catch (error) {
    const failure = failureOf(error);
    if (!failure || (!failure.permanent && job.failures < MOST_DM_FAILURES)) throw error;
    service.log.error(
      { to, code: failure.code },
      'Could not send a direct message. Mentioning in the channel instead.',
    );
    await Promise.all(
      items.map(({ id }) =>
        reviseItem(service, id, (draft) => owe(draft, ping({ notify: [to], loud: true }))),
      ),
    );
  }
  return 'done';
}
