import { loopholesOf } from '../../config/loopholes.ts';
import { SetupError } from '../../core/errors.ts';
import { table } from '../table.ts';
import { inWords, loadPolicy } from './policy.ts';

export function check(named?: string): void {
  const { file, policy } = loadPolicy(named);
  if (file === undefined) {
    throw new SetupError('There is no handraise.yml here. Name a file, or set HANDRAISE_CONFIG.');
  }
  const { routes, escalations } = policy;
  const rows = routes.map((route, index) => {
    const { match, channel, responders } = inWords(route);
    return [`routes.${index}`, match, channel, responders, route.escalation ?? '-'];
  });
  const notes = [
    ...routes.flatMap((route, index) =>
      loopholesOf(route, routes).map((loophole) => `routes.${index}: ${loophole}`),
    ),
    ...Object.keys(escalations)
      .filter((name) => !routes.some(({ escalation }) => escalation === name))
      .map((name) => `escalations.${name}: No route uses it.`),
  ];

  console.log(`${file} is valid.`);
  if (rows.length > 0)
    console.log(`\n${table([['ROUTE', 'MATCH', 'CHANNEL', 'WHO MAY ANSWER', 'LADDER'], ...rows])}`);
  if (notes.length > 0) console.log(`\n${notes.map((note) => `Note: ${note}`).join('\n')}`);
}
