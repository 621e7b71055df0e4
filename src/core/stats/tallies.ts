import type { Change } from '../change.ts';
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
  const resolved = new Set(
    events.filter(({ type }) => type === 'feedback.resolved').map(({ feedbackId }) => feedbackId),
  );
  const tallies: ReturnType<typeof talliesOf> = [];
  for (const { id, workflowId: own, createdAt, response, tracking } of items) {
    const isNew = tracking.revision === 1;
    const add = (kind: Tally['kind'], time: string): void => {
      const span = Math.max(0, Date.parse(time) - Date.parse(createdAt));
      const seconds = Number(Math.round(span / SECOND).toPrecision(2));
      for (const workflowId of [own, ALL_WORKFLOWS])
        tallies.push({ workflowId, day: dayOf(time), kind, seconds, count: 1 });
    };
    if (isNew) add('asked', createdAt);
    if (response && (isNew || resolved.has(id))) add('answered', response.respondedAt);
  }
  return tallies;
}

export function dayOf(time: string): string {
  return time.slice(0, 10);
}
