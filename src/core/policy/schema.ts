import { z } from 'zod';
import { templateSchema } from '../feedback/requests.ts';
import { PRIORITIES, TYPES } from '../feedback/schema.ts';
import { duration, identifier, positiveDuration } from '../input/fields.ts';
import { hinted } from '../input/hints.ts';
import { loosely } from '../input/loosely.ts';
import { nearest } from '../input/nearest.ts';
import { callbacksSchema } from './callbacks.ts';
import { hoursSchema, neverEnds } from './hours.ts';
import { channelSchema, pagerIn, responderSchema, targetSchema } from './slack-ids.ts';

const HOLDING_PHRASES = [
  'looking',
  'looking now',
  'looking into it',
  'looking into this',
  'taking a look',
  "I'll take a look",
  'let me check',
  'checking',
  'investigating',
  'on it',
  "I'm on it",
  'one sec',
  'one moment',
  'hold on',
  'ack',
  'hmm',
  '👀',
];

/** An empty `responders:` must not come to mean "anyone", nor an empty `key:` "every key". */
function section<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return hinted(z.object(shape), { noBlanks: true });
}

const pattern = identifier.refine(
  (written) => !written.includes(','),
  'Write several as a list, such as ["a-*", "b"]. To match a comma, use *.',
);
const patterns = z.array(pattern).min(1);

const routeSchema = section({
  match: section({
    workflow: patterns.optional().describe('Workflow ids, where * matches anything.'),
    type: z.array(z.enum(TYPES)).min(1).optional(),
    priority: z.array(z.enum(PRIORITIES)).min(1).optional(),
    role: patterns.optional().describe('The role that the agent gives itself.'),
    key: patterns.optional().describe("The asking key's name, which an agent cannot choose."),
  })
    .optional()
    .describe('Every field that is given must match. Default: every item.'),
  channel: channelSchema.optional().describe('Default: SLACK_CHANNEL.'),
  responders: z
    .array(responderSchema)
    .min(1)
    .max(50)
    .optional()
    .describe('Who may answer: Slack users and groups, or key:NAME. Default: anyone.'),
  escalation: identifier.optional().describe('A ladder, which replaces the usual reminders.'),
  replies: z
    .enum(['note', 'answer'])
    .optional()
    .describe('What a thread reply is. Default: by type.'),
  expireAfter: positiveDuration.optional().describe('Dismisses items that block nothing.'),
});
export type Route = z.output<typeof routeSchema>;

const stepSchema = section({
  after: duration.default(0).describe("Counted from the item's creation."),
  notify: z
    .array(targetSchema)
    .min(1)
    .max(20)
    .describe('Slack users and groups, or pagerduty:NAME.'),
  hours: hoursSchema.optional().describe('Outside these, the next step fires at once instead.'),
  dm: z.boolean().optional().describe('By direct message, rather than in the channel.'),
});
export type Step = z.output<typeof stepSchema>;

const ladderSchema = section({
  steps: z.array(stepSchema).min(1).max(20),
  repeat: positiveDuration
    .optional()
    .describe('After the last step, tell everyone again this often.'),
  claim: positiveDuration.optional().describe('How long an acknowledgement pauses the ladder.'),
});
export type Ladder = z.output<typeof ladderSchema>;

const pagerSchema = section({
  routingKey: z
    .string()
    .trim()
    .min(1)
    .refine((key) => !key.includes('$'), 'Write a variable as "${NAME}".')
    .describe('An Events API v2 integration key.'),
  url: z
    .url({ protocol: /^https?$/, error: 'Give an http or https URL.' })
    .default('https://events.pagerduty.com/v2/enqueue'),
});

const fieldsSchema = z.object({
  routes: z.array(routeSchema).default([]).describe('The first match wins.'),
  escalations: z.record(z.string(), loosely(ladderSchema)).default({}),
  pagerduty: z.record(z.string(), loosely(pagerSchema)).default({}),
  quietHours: hoursSchema
    .refine((hours) => !neverEnds(hours), 'These never end. Give `from` and `to`, or `days`.')
    .optional()
    .describe('All but critical pings wait until these are over.'),
  templates: z
    .record(z.string(), loosely(templateSchema))
    .default({})
    .describe('Defaults that an agent asks for by name.'),
  callbacks: callbacksSchema.optional().describe('Where webhooks may go. Default: nowhere.'),
  retention: positiveDuration
    .optional()
    .describe('How long closed items keep their text. Default: for ever.'),
  holdingPhrases: z
    .array(identifier)
    .max(100)
    .default(HOLDING_PHRASES)
    .describe('Replies that say "wait", and so are never an answer.'),
});

/** What `handraise.yml` holds. */
export type PolicyFile = z.output<typeof fieldsSchema>;

export const policyFileSchema = fieldsSchema.superRefine(
  ({ routes, escalations, pagerduty }, context) => {
    const complain = (path: PropertyKey[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    const requireDefined = (
      path: PropertyKey[],
      name: string | undefined,
      section: string,
      defined: object,
    ): void => {
      if (name === undefined || Object.hasOwn(defined, name)) return;
      const guess = nearest(name, Object.keys(defined));
      complain(
        path,
        `There is no "${name}" under ${section}. ${guess ? `Did you mean "${guess}"?` : 'Define it there.'}`,
      );
    };

    routes.forEach((route, index) =>
      requireDefined(['routes', index, 'escalation'], route.escalation, 'escalations', escalations),
    );
    for (const [name, { steps }] of Object.entries(escalations)) {
      steps.forEach(({ after, notify }, index) => {
        const path = ['escalations', name, 'steps', index];
        for (const target of notify)
          requireDefined([...path, 'notify'], pagerIn(target), 'pagerduty', pagerduty);
        if (after < (steps[index - 1]?.after ?? 0)) {
          complain(
            [...path, 'after'],
            "It is earlier than the step before. Every step counts from the item's creation.",
          );
        }
      });
    }
  },
);
