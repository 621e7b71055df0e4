import { matchesPattern } from '../core/access.ts';
import type { Route } from '../core/policy/schema.ts';

/** How an agent could get an answer from someone whom this route does not list. */
export function loopholesOf(route: Route, routes: Route[]): string[] {
  const { match = {}, responders } = route;
  if (!responders) return [];
  const chosen = (['type', 'priority', 'role'] as const).filter((field) => match[field]);
  const wider = routes
    .slice(0, routes.indexOf(route))
    .filter((earlier) => !earlier.responders?.every((one) => responders.includes(one)))
    .filter((earlier) => overlap(earlier.match?.key, match.key))
    .filter((earlier) => overlap(earlier.match?.workflow, match.workflow));
  return [
    chosen.length > 0 &&
      `An agent picks its own ${chosen.join(' and ')}, so it can avoid these responders.`,
    match.workflow && 'An agent picks its own workflow, unless its key has a --scope.',
    ...wider.map(
      (earlier) =>
        `routes.${routes.indexOf(earlier)} comes first for some of these items, and lets others answer.`,
    ),
  ].filter((loophole) => typeof loophole === 'string');
}

function overlap(one = ['*'], other = ['*']): boolean {
  return one.some((a) => other.some((b) => canMeet(a, b)));
}

/** Two patterns with stars have a match in common if their beginnings and their ends agree. */
function canMeet(a: string, b: string): boolean {
  if (!a.includes('*') || !b.includes('*')) return matchesPattern(a, b) || matchesPattern(b, a);
  const head = (pattern: string): string => pattern.slice(0, pattern.indexOf('*'));
  const tail = (pattern: string): string => pattern.slice(pattern.lastIndexOf('*') + 1);
  return (
    (a.startsWith(head(b)) || b.startsWith(head(a))) && (a.endsWith(tail(b)) || b.endsWith(tail(a)))
  );
}
