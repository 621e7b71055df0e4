import { matchesPattern } from '../access.ts';
import type { Feedback } from '../feedback/schema.ts';
import type { Policy } from './policy.ts';
import type { Ladder, Route } from './schema.ts';

/** A route as an item keeps it, so that later edits of the policy leave the item alone. */
export interface FixedRoute extends Omit<Route, 'match' | 'escalation'> {
  ladder?: Ladder;
  /** Why its channel refused the card, which went to the default channel instead. */
  refusedWith?: string;
}

type Routable = Pick<Feedback, 'workflowId' | 'type' | 'priority' | 'createdByRole' | 'createdBy'>;

export function routeFor(item: Routable, { routes }: Policy): Route | undefined {
  const fits = (patterns: string[] | undefined, value: string): boolean =>
    patterns?.some((pattern) => matchesPattern(pattern, value)) ?? true;
  return routes.find(
    ({ match = {} }) =>
      fits(match.workflow, item.workflowId) &&
      fits(match.type, item.type) &&
      fits(match.priority, item.priority) &&
      fits(match.role, item.createdByRole) &&
      fits(match.key, item.createdBy),
  );
}

export function fixRoute(item: Routable, policy: Policy): FixedRoute | undefined {
  const route = routeFor(item, policy);
  if (!route) return undefined;
  const { match: _, escalation, ...fixed } = route;
  return {
    ...fixed,
    ladder: escalation === undefined ? undefined : policy.escalations[escalation],
  };
}

/** Undefined for the default channel. */
export function channelOf({
  tracking: { route },
}: {
  tracking: { route?: FixedRoute };
}): string | undefined {
  return route?.refusedWith ? undefined : route?.channel;
}
