import type { WorkOf } from '../jobs.ts';
import { iso } from '../time.ts';
import type { Draft } from './draft.ts';
import { type Item, toFeedback } from './item.ts';
import { markEndingReceived } from './news.ts';

type Webhook = WorkOf<'webhook'>;

/** A dismissal and a late answer are a job each, so that a receiver can tell them apart by id. */
export function queueWebhook(draft: Draft): void {
  const { id: feedbackId, callbackUrl, status } = draft.item;
  if (!callbackUrl) return;
  const { origin } = new URL(callbackUrl);
  draft.queue({ kind: 'webhook', feedbackId, origin, status, closedAt: draft.now }, status);
}

/** Word of a dismissal must not follow the answer that overtook it. */
export function isOvertaken(webhook: Webhook, item: Item): boolean {
  return item.status !== webhook.status;
}

export function webhookBody({ status, closedAt }: Webhook, item: Item): string {
  const type = `feedback.${status}`;
  return JSON.stringify({ type, timestamp: iso(closedAt), data: toFeedback(item) });
}

export function webhookTaken(draft: Draft, webhook: Webhook): void {
  if (!isOvertaken(webhook, draft.item)) markEndingReceived(draft);
}
