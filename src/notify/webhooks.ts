import { Webhook } from 'standardwebhooks';
import { Agent, request } from 'undici';
import { isOvertaken, webhookBody, webhookTaken } from '../core/feedback/webhook.ts';
import type { Courier, Job, JobResult, WorkOf } from '../core/jobs.ts';
import { backoff, DAY, HOUR, SECOND } from '../core/time.ts';
import { reviseItem } from '../service/items.ts';
import type { Service } from '../service/service.ts';
import { lookupUnlessLinkLocal } from './addresses.ts';

type WebhookJob = Job<WorkOf<'webhook'>>;

const KEEP_TRYING = 3 * DAY;
/** Inside the job's lease. */
const TIMEOUT = 8 * SECOND;

const dispatcher = new Agent({ connect: { lookup: lookupUnlessLinkLocal } });

/** Tells an item's `callbackUrl` that it has closed, as Standard Webhooks describes. */
export function webhookCourier(service: Service): Courier {
  return {
    handlers: { webhook: (job) => sendWebhook(service, job) },
    isOpen: (lane) => lane.startsWith('webhook:'),
  };
}

async function sendWebhook(service: Service, job: WebhookJob): Promise<JobResult> {
  const { store, policy, clock, log } = service;
  const { work, failures } = job;
  const item = await store.feedback.get(work.feedbackId);
  if (!item?.callbackUrl || isOvertaken(work, item)) return 'skipped';
  if (!policy.callbacks?.allow.includes(work.origin)) {
    return giveUp(service, job, 'not_allowed', 'it is no longer in callbacks.allow');
  }

  const body = webhookBody(work, item);
  const headers = signedHeaders(policy.callbacks.secret, `msg_${job.nonce}`, clock(), body);
  const { status, cause } = await post(item.callbackUrl, headers, body);
  if (status >= 200 && status < 300) {
    await reviseItem(service, item.id, (draft) => webhookTaken(draft, work));
    return 'done';
  }
  if (status === 410) return giveUp(service, job, 'gone', cause);
  if (clock() >= work.closedAt + KEEP_TRYING) {
    return giveUp(service, job, 'out_of_time', `after three days, ${cause}`);
  }
  if (failures === 0) {
    log.warn({ item: item.id }, `A webhook to ${work.origin} will be tried again: ${cause}.`);
  }
  return { retryAfter: backoff(failures + 1, HOUR) };
}

function signedHeaders(
  secret: string,
  id: string,
  now: number,
  body: string,
): Record<string, string> {
  return {
    'content-type': 'application/json',
    'user-agent': 'Handraise',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now / SECOND)),
    'webhook-signature': new Webhook(secret).sign(id, new Date(now), body),
  };
}

/** Follows no redirect. An error's own words are dropped, since a URL's path can be a secret. */
async function post(
  url: string,
  headers: Record<string, string>,
  body: string,
): Promise<{ status: number; cause: string }> {
  try {
    const signal = AbortSignal.timeout(TIMEOUT);
    const response = await request(url, { method: 'POST', headers, body, dispatcher, signal });
    response.body.on('error', () => {}).destroy();
    return { status: response.statusCode, cause: `it answered ${response.statusCode}` };
  } catch (error) {
    const { code, name } = error as NodeJS.ErrnoException;
    return { status: 0, cause: `it is unreachable (${typeof code === 'string' ? code : name})` };
  }
}

async function giveUp(
  service: Service,
  { work: { feedbackId, origin } }: WebhookJob,
  reason: 'not_allowed' | 'gone' | 'out_of_time',
  cause: string,
): Promise<JobResult> {
  service.log.error({ item: feedbackId }, `Gave up on a webhook to ${origin}: ${cause}.`);
  await reviseItem(service, feedbackId, (draft) =>
    draft.log('feedback.webhook_failed', undefined, { origin, reason }),
  );
  return 'done';
}
