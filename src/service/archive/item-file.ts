import { z } from 'zod';
import { invalid } from '../../core/errors.ts';
import { metadataSchema } from '../../core/feedback/metadata.ts';
import { outcomeOf } from '../../core/feedback/review.ts';
import {
  contextSchema,
  type Feedback,
  feedbackSchema,
  MAX_CONTENT,
  PRIORITIES,
  STATUSES,
  TYPES,
} from '../../core/feedback/schema.ts';
import { identifier, prose } from '../../core/input/fields.ts';
import { instant } from '../../core/input/instant.ts';
import { isObject } from '../../core/input/loosen.ts';
import { fold } from '../../core/input/nearest.ts';
import { dotted, parseInput } from '../../core/input/parse.ts';
import { iso } from '../../core/time.ts';
import { unreadable } from './files.ts';

const time = instant.transform(iso);

const exportedSchema = feedbackSchema.extend({
  id: identifier,
  workflowId: identifier,
  taskId: identifier.optional(),
});

const choragenSchema = z.object({
  id: identifier,
  workflowId: identifier,
  stageIndex: z.int().min(0).default(0),
  taskId: identifier.optional(),
  chainId: identifier.optional(),
  type: z.enum([...TYPES, 'audit']),
  createdByRole: identifier,
  content: prose(MAX_CONTENT),
  context: contextSchema.optional(),
  status: z.enum(STATUSES),
  response: z
    .object({
      content: z.string(),
      selectedOption: z.string().optional(),
      respondedBy: z.string(),
      respondedAt: time,
    })
    .optional(),
  priority: z.enum(PRIORITIES),
  createdAt: time,
  updatedAt: time,
  resolvedAt: time.optional(),
});
const CHORAGEN_FIELDS = new Set(Object.keys(choragenSchema.shape).map(fold));

/** An item as its file has it. Only one that Handraise wrote has an id that is worth keeping. */
export function readItem(json: unknown): { item: Feedback; exported: boolean } {
  if (!isObject(json)) throw unreadable('It is not an item. Expected an object with its fields.');
  const exported = 'outcome' in json;
  const item = exported ? fromExport(json) : fromChoragen(json);
  requireAgreement(item);
  return { item, exported };
}

/** Not read loosely, which would take an edit that left nothing for no edit. */
function fromExport(json: object): Feedback {
  const { data, error } = exportedSchema.safeParse(json);
  if (data) return data;
  throw invalid(...error.issues.map(({ path, message }) => ({ path: dotted(path), message })));
}

function fromChoragen(json: object): Feedback {
  const fields = Object.entries(json);
  const isKnown = ([name]: [string, unknown]): boolean => CHORAGEN_FIELDS.has(fold(name));
  const { type, response, ...item } = parseInput(
    choragenSchema,
    Object.fromEntries(fields.filter(isKnown)),
  );
  const extras = fields.filter((field) => !isKnown(field));
  const isDismissed = item.status === 'dismissed';
  return {
    ...item,
    externalId: item.id,
    outcome: response ? 'answered' : isDismissed ? 'unanswered' : 'waiting',
    type: type === 'audit' ? 'idea' : type,
    blocking: type === 'blocker' || type === 'clarification',
    context: withExtras(item.context, extras),
    response: response && { ...response, via: 'api' },
    dismissal: isDismissed ? { reason: 'human', at: item.resolvedAt ?? item.updatedAt } : undefined,
    createdBy: item.createdByRole,
    notes: [],
    delivery: { state: 'off' },
    version: 1,
  };
}

function withExtras(
  context: Feedback['context'],
  extras: [string, unknown][],
): Feedback['context'] {
  if (extras.length === 0) return context;
  const own = context?.metadata ?? {};
  const added = extras.map(([name, value]) => [
    Object.hasOwn(own, name) ? `imported.${name}` : name,
    value,
  ]);
  const metadata = { ...Object.fromEntries(added), ...own };
  return { ...context, ...parseInput(z.object({ metadata: metadataSchema }), { metadata }) };
}

/** A gate goes by these fields, so a file in which they disagree could open it. */
function requireAgreement({ status, outcome, response, dismissal }: Feedback): void {
  const expected = response
    ? { statuses: ['resolved'], outcome: outcomeOf(response.decision), has: 'a response' }
    : dismissal
      ? { statuses: ['dismissed'], outcome: 'unanswered', has: 'a dismissal' }
      : { statuses: ['pending', 'acknowledged'], outcome: 'waiting', has: 'no response' };
  if (expected.statuses.includes(status) && outcome === expected.outcome) return;
  throw unreadable(
    `With ${expected.has}, its status must be ${expected.statuses.join(' or ')} and its outcome ${expected.outcome}.`,
  );
}
