import { existsSync, statSync } from 'node:fs';
import { SetupError } from '../core/errors.ts';
import type { Policy } from '../core/policy/policy.ts';
import { type PolicyFile, policyFileSchema } from '../core/policy/schema.ts';
import { deadEnds } from './dead-ends.ts';
import { type Environment, readText } from './environment.ts';
import { readYaml } from './yaml.ts';

const USUAL_FILES = ['handraise.yml', 'handraise.yaml'];

/** The file that is named, or else the usual one if it is there. */
export function policyFileOf({ HANDRAISE_CONFIG: named }: Environment): string | undefined {
  if (named?.trim()) return named.trim();
  const found = USUAL_FILES.filter((file) => existsSync(file));
  if (found.length > 1) throw new SetupError(`There are both ${found.join(' and ')}. Keep one.`);
  return found[0];
}

export function readPolicyFile(
  environment: Environment,
  reminders: Omit<Policy, keyof PolicyFile>,
): Policy {
  const name = policyFileOf(environment);
  if (name === undefined) return { ...policyFileSchema.parse({}), ...reminders };
  if (statSync(name, { throwIfNoEntry: false })?.isDirectory() ?? true) {
    throw new SetupError(`There is no file ${name}. Check the path, or HANDRAISE_CONFIG.`);
  }
  const schema = policyFileSchema.transform((file, context) => {
    const policy = { ...file, ...reminders };
    for (const mistake of deadEnds(policy)) context.addIssue({ code: 'custom', ...mistake });
    return policy;
  });
  return readYaml(schema, { name, text: readText(name) }, environment);
}

/** A route to the default channel has none of its own, so that one pace holds for all posts there. */
export function withDefaultChannel(policy: Policy, defaultChannel?: string): Policy {
  const routes = policy.routes.map((route) =>
    route.channel === defaultChannel ? { ...route, channel: undefined } : route,
  );
  return { ...policy, routes };
}
