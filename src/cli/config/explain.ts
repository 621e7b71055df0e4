import { DateTime } from 'luxon';
import { z } from 'zod';
import { loopholesOf } from '../../config/loopholes.ts';
import { expiresAt } from '../../core/feedback/expiry.ts';
import { isForTalking } from '../../core/feedback/replies.ts';
import { newFeedbackSchema } from '../../core/feedback/requests.ts';
import { identifier } from '../../core/input/fields.ts';
import { instant } from '../../core/input/instant.ts';
import { parseInput } from '../../core/input/parse.ts';
import { AGENTS_PART, forecast, type Happening, imagineItem } from '../../core/policy/forecast.ts';
import { HERE } from '../../core/policy/policy.ts';
import { routeFor } from '../../core/policy/routes.ts';
import { spanInWords } from '../../core/time.ts';
import { table } from '../table.ts';
import { inWords, loadPolicy } from './policy.ts';

const optionsSchema = z.object({
  ...newFeedbackSchema.pick({ type: true, priority: true, template: true, blocking: true }).shape,
  workflow: identifier.optional(),
  role: identifier.optional(),
  key: identifier,
  at: instant.optional(),
});

/** The lines shown, besides those of a ladder's first round. */
const MORE_LINES = 8;

export function explain(named: string | undefined, options: object): void {
  const { key, workflow, role, at = Date.now(), ...fields } = parseInput(optionsSchema, options);
  const { file, policy } = loadPolicy(named);
  // Only what is given may be a key here, or it would hide the template's value.
  const request = {
    ...fields,
    ...(workflow && { workflowId: workflow }),
    ...(role && { createdByRole: role }),
    ...AGENTS_PART,
  };
  const draft = imagineItem(request, key, policy, at);
  const { item } = draft;
  const route = routeFor(item, policy);
  const words = inWords(route);
  const expiry = expiresAt(item);
  const kind = `${item.priority} ${item.type}, ${item.blocking ? 'blocking' : 'not blocking'}`;
  const noRoute = file ? `none in ${file} matches` : 'none: there is no handraise.yml';

  const facts = [
    ['Item', `${kind}; workflow ${item.workflowId}, role ${item.createdByRole}, key ${key}`],
    ['Route', route ? `routes.${policy.routes.indexOf(route)}: ${words.match}` : noRoute],
    ['Channel', words.channel],
    ['Who may answer', words.responders],
    ...(route ? loopholesOf(route, policy.routes) : []).map((loophole) => ['', loophole]),
    ['A thread reply', isForTalking(item) ? 'is a note, and claims it' : 'is the answer'],
    ['Ladder', route?.escalation ?? 'none'],
    ['Expires', expiry ? `after ${spanInWords(expiry - at)}` : 'never'],
  ];
  const targets = item.tracking.route?.ladder?.steps.flatMap(({ notify }) => notify) ?? [];
  const lines = timeline(forecast(draft, policy), at, targets.length + MORE_LINES);
  console.log(`${table(facts)}\n\nIf nobody answers or claims it:\n\n${lines}`);
}

function timeline(happenings: Iterable<Happening>, start: number, most: number): string {
  const rows = [['AFTER', 'WHEN', 'WHAT', 'WHO IS PINGED']];
  for (const { at, what, who } of happenings) {
    if (rows.length > most) return `${table(rows)}\n… and so on.`;
    rows.push([
      spanInWords(at - start),
      DateTime.fromMillis(at, { locale: 'en' }).toFormat('ccc d LLL HH:mm ZZZZ'),
      what,
      who.map((id) => (id === HERE ? '@here' : id)).join(', ') || 'nobody',
    ]);
  }
  return `${table(rows)}\nNothing more is sent.`;
}
