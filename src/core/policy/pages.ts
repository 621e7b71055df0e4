import type { Draft } from '../feedback/draft.ts';
import { isOpen, type Item } from '../feedback/item.ts';
import { owe, ping, union } from './ping.ts';
import type { Policy } from './policy.ts';

export function page(draft: Draft, pager: string): void {
  draft.track({ paged: union(draft.item.tracking.paged, [pager]) });
  draft.log('feedback.paged', undefined, { pagerduty: pager });
  draft.queue({ kind: 'page', feedbackId: draft.item.id, pager }, pager);
}

/** Has each of the item's pages follow it. As with cards, the job sends the state of its moment. */
export function updatePages(draft: Draft): void {
  const { id: feedbackId, tracking } = draft.item;
  for (const pager of tracking.paged ?? []) draft.queue({ kind: 'page', feedbackId, pager }, pager);
}

/** Someone has to know, so on-call is told in Slack. */
export function pageFailed(draft: Draft, pager: string, policy: Policy): void {
  draft.log('feedback.page_failed', undefined, { pagerduty: pager });
  if (pageActionFor(draft.item) === 'trigger')
    owe(draft, ping({ notify: policy.onCall, loud: true }));
}

export function pageActionFor(item: Item): 'trigger' | 'acknowledge' | 'resolve' {
  if (!isOpen(item)) return 'resolve';
  return item.claimedUntil ? 'acknowledge' : 'trigger';
}
