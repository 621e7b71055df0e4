import { loadEnvironment } from '../../config/environment.ts';
import { policyFileOf } from '../../config/policy-file.ts';
import { readPolicy } from '../../config/settings.ts';
import type { Policy } from '../../core/policy/policy.ts';
import type { Route } from '../../core/policy/schema.ts';

/** The policy that `serve` would start with here, or with the file that is named. */
export function loadPolicy(named?: string): { file?: string; policy: Policy } {
  const environment = { ...loadEnvironment(), ...(named && { HANDRAISE_CONFIG: named }) };
  return { file: policyFileOf(environment), policy: readPolicy(environment) };
}

export function inWords({ match = {}, channel, responders }: Route = {}): {
  match: string;
  channel: string;
  responders: string;
} {
  const conditions = Object.entries(match).map(([name, values]) => `${name} ${values.join('|')}`);
  return {
    match: conditions.join(', ') || 'everything',
    channel: channel ?? 'SLACK_CHANNEL',
    responders: responders?.join(', ') ?? 'anyone',
  };
}
