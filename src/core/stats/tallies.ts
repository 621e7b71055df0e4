import type { Change } from '../change.ts';
import type { Item } from '../feedback/item.ts';
import { SECOND } from '../time.ts';

/** How often something happened on a day. Counted as it happens, so that no report reads the items. */
export interface Tally {
  /** In UTC, such as `2027-01-04`. */
  day: string;
  kind: 'asked' | 'answered';
  /** How long these answers took, to two significant figures, which bounds a day's rows. Else 0. */
  seconds: number;
  count: number;
}

/** No workflow has this id. Under it, all workflows are counted together. */
export const ALL_WORKFLOWS = '';

/** What a change adds to the counts. */
export function talliesOf({ items = [], events = [] }: Change): (Tally & { workflowId: string })[] {
  const resolved = events.filter(({ type }) => type === 'feedback.resolved');
  return items.flatMap((item) => {
    const isNew = item.tracking.revision === 1;
    const mayBeAnswered = isNew || resolved.some(({ feedbackId }) => feedbackId === item.id);
    const tallies = [...(isNew ? [asking(item)] : []), ...(mayBeAnswered ? answering(item) : [])];
    return tallies.flatMap((tally) => [
      { ...tally, workflowId: item.workflowId },
      { ...tally, workflowId: ALL_WORKFLOWS },
    ]);
  });
}

export function dayOf(time: string): string {
  return time.slice(0, 10);
}

function asking({ createdAt }: Item): Tally {
  return { day: dayOf(createdAt), kind: 'asked', seconds: 0, count: 1 };
}

function answering({ createdAt, response }: Item): Tally[] {
  if (!response) return [];
  const span = Math.max(0, Date.parse(response.respondedAt) - Date.parse(createdAt));
  const seconds = Number(Math.round(span / SECOND).toPrecision(2));
  return [{ day: dayOf(response.respondedAt), kind: 'answered', seconds, count: 1 }];
}
