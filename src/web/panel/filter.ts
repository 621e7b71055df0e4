import type { FeedbackFilter } from '../../client/resources/feedback.ts';
import type { Address } from '../state/address.ts';

const FILTERS = ['q', 'status', 'type', 'priority', 'workflowId', 'chainId', 'taskId', 'delivery'];

/** The address uses the API's own names. It shows open items unless it says otherwise. */
export function filterOf(address: Address): FeedbackFilter {
  const given = Object.fromEntries(
    [...FILTERS, 'cursor'].map((name) => [name, address[name] || undefined]),
  );
  const status = address.status || 'pending,acknowledged';
  // Whatever was typed into the address is for the service to judge.
  return {
    ...given,
    status: status === 'all' ? undefined : status,
    sort: address.sort || usualSort(address),
  } as FeedbackFilter;
}

/** Urgency matters only among what is still open. */
export function usualSort({ status = '' }: Address): 'priority' | 'newest' {
  return /all|resolved|dismissed/i.test(status) ? 'newest' : 'priority';
}

export function isFiltered(address: Address): boolean {
  return FILTERS.some((name) => address[name]);
}
