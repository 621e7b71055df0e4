import { Refusal } from '../core/errors.ts';
import { PRIORITIES, TYPES } from '../core/feedback/schema.ts';
import { fold } from '../core/input/nearest.ts';
import type { Mistake } from '../core/input/parse.ts';
import { AGENTS_PART, imagineItem } from '../core/policy/forecast.ts';
import type { Policy } from '../core/policy/policy.ts';
import { routeFor } from '../core/policy/routes.ts';
import type { Route } from '../core/policy/schema.ts';

/** What is well formed, yet can never take effect. The service's own rules are the judge. */
export function deadEnds(policy: Policy): Mistake[] {
  return [
    ...policy.routes.flatMap((route, index) => shadowing(route, index, policy)),
    ...Object.keys(policy.templates).flatMap((name) => templateMistakes(name, policy)),
  ];
}

function shadowing(route: Route, index: number, policy: Policy): Mistake[] {
  const takers = new Set<number>();
  for (const item of samplesFor(route)) {
    const taker = routeFor(item, policy);
    if (!taker || taker === route) return [];
    takers.add(policy.routes.indexOf(taker));
  }
  const earlier = [...takers].map((taker) => `routes.${taker}`).join(' or ');
  const message = `No item can reach this route, since ${earlier} always matches first. Move it up.`;
  return [{ path: ['routes', index], message }];
}

/** A pattern stands for itself here: only a star matches a star, so what takes it takes them all. */
function* samplesFor({ match = {} }: Route): Generator<Parameters<typeof routeFor>[0]> {
  for (const type of match.type ?? TYPES)
    for (const priority of match.priority ?? PRIORITIES)
      for (const workflowId of match.workflow ?? ['*'])
        for (const createdByRole of match.role ?? ['*'])
          for (const createdBy of match.key ?? ['*'])
            yield { type, priority, workflowId, createdByRole, createdBy };
}

function templateMistakes(name: string, policy: Policy): Mistake[] {
  const path = ['templates', name];
  const first = Object.keys(policy.templates).find((other) => fold(other) === fold(name));
  if (first !== name) {
    return [{ path, message: `An agent that asks for this gets "${first}". Rename one of them.` }];
  }
  if (policy.templates[name]?.deadline?.at !== undefined) {
    const message = 'Once this time has passed, every ask would be refused. Use "in" instead.';
    return [{ path: [...path, 'deadline', 'at'], message }];
  }
  try {
    imagineItem({ ...AGENTS_PART, template: name }, 'agent', policy, 0);
    return [];
  } catch (error) {
    if (!(error instanceof Refusal) || !error.particulars.errors) throw error;
    return error.particulars.errors.map((field) => ({ ...field, path: [...path, field.path] }));
  }
}
