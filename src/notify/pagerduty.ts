import type { Item } from '../core/feedback/item.ts';
import type { Priority } from '../core/feedback/schema.ts';
import type { Courier, Job, JobResult, WorkOf } from '../core/jobs.ts';
import { pageActionFor, pageFailed } from '../core/policy/pages.ts';
import { SECOND } from '../core/time.ts';
import { reviseItem } from '../service/items.ts';
import type { Service } from '../service/service.ts';

type PageJob = Job<WorkOf<'page'>>;

const SEVERITIES: Record<Priority, string> = {
  critical: 'critical',
  high: 'error',
  medium: 'warning',
  low: 'info',
};
/** About half a minute of backoff, whatever the failures were. */
const FAILURES_BEFORE_ALARM = 5;

/** Sends pages through PagerDuty's Events API v2, whatever state Slack is in. */
export function pagerDutyCourier(service: Service): Courier {
  return {
    handlers: { page: (job) => sendPage(service, job) },
    isOpen: (lane) => lane.startsWith('pagerduty:'),
  };
}

async function sendPage(service: Service, job: PageJob): Promise<JobResult> {
  const item = await service.store.feedback.get(job.work.feedbackId);
  if (!item) return 'skipped';
  const pager = service.policy.pagerduty[job.work.pager];
  if (!pager) {
    await raiseAlarm(service, job, 'it is no longer in handraise.yml');
    return 'done';
  }

  const response = await fetch(pager.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ routing_key: pager.routingKey, ...eventFor(item) }),
    redirect: 'manual',
    signal: AbortSignal.timeout(8 * SECOND),
  }).catch(() => undefined);
  await response?.body?.cancel();

  if (response?.ok) return 'done';
  if (response?.status === 429) {
    return {
      pausesLane: true,
      retryAfter: (Number(response.headers.get('retry-after')) || 10) * SECOND,
    };
  }
  if (job.failures === FAILURES_BEFORE_ALARM) {
    const cause =
      response && response.status < 500
        ? `it answered ${response.status}. Check the routingKey and url`
        : 'it is unreachable';
    await raiseAlarm(service, job, cause);
  }
  return {};
}

async function raiseAlarm(service: Service, { work }: PageJob, cause: string): Promise<void> {
  service.log.error({ item: work.feedbackId }, `Could not page pagerduty:${work.pager}: ${cause}.`);
  await reviseItem(service, work.feedbackId, (draft) =>
    pageFailed(draft, work.pager, service.policy),
  );
}

function eventFor(item: Item): object {
  const { id, type, priority, workflowId, content, createdBy, createdAt, delivery } = item;
  const event = { event_action: pageActionFor(item), dedup_key: id };
  if (event.event_action !== 'trigger') return event;
  const summary = `${id} ${type} in ${workflowId}: ${content.replaceAll(/\s+/g, ' ').trim()}`;
  return {
    ...event,
    payload: {
      // The limit is 1,024, and 250 characters of any script are within it however it is counted.
      summary: Array.from(summary.slice(0, 500)).slice(0, 250).join(''),
      source: createdBy,
      severity: SEVERITIES[priority],
      timestamp: createdAt,
      group: workflowId,
      class: type,
    },
    client: 'Handraise',
    links: delivery.url ? [{ href: delivery.url, text: 'Answer in Slack' }] : [],
  };
}
