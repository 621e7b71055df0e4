import { z } from 'zod';
import { problemSchema } from '../errors.ts';
import { identifier, listOf, positiveDuration, prose, text } from '../input/fields.ts';
import { hinted } from '../input/hints.ts';
import { instant } from '../input/instant.ts';
import { callbackUrlSchema } from '../policy/callbacks.ts';
import { assigneeSchema } from '../policy/slack-ids.ts';
import { MAX_ARTIFACT } from '../workflow/schema.ts';
import {
  contextSchema,
  DECISIONS,
  feedbackSchema,
  labelSchema,
  MAX_CONTENT,
  MAX_OPTIONS,
  PRIORITIES,
  TYPES,
} from './schema.ts';

export const idempotencyKeySchema = identifier;

const deadlineSchema = hinted(
  z
    .object({
      in: positiveDuration.optional().describe('Such as `30m`.'),
      at: instant.optional().describe('A date and time with its zone.'),
      fallback: text(500).optional().describe('What the agent will do if nobody answers.'),
    })
    .refine(
      (deadline) => (deadline.in === undefined) !== (deadline.at === undefined),
      'Give either "in" or "at".',
    ),
  { shorthand: 'in' },
);
export type NewDeadline = z.output<typeof deadlineSchema>;

export const newFeedbackSchema = hinted(
  z.object({
    content: prose(MAX_CONTENT).describe('The question, in Markdown.'),
    type: z.enum(TYPES).optional().describe('Default: `question`, or `review` with an artifact.'),
    priority: z.enum(PRIORITIES).optional().describe('Default: by type.'),
    justification: text(2000).optional().describe("Needed above the type's default priority."),
    blocking: z.boolean().optional().describe('Whether work waits for it. Default: by type.'),
    workflowId: identifier.optional().describe("Default: the key's name."),
    stageIndex: z
      .int()
      .min(0)
      .max(1_000_000)
      .optional()
      .describe("Default: the workflow's current stage."),
    taskId: identifier.optional(),
    chainId: identifier.optional(),
    createdByRole: identifier.optional().describe("Default: the key's name."),
    context: contextSchema.optional().describe('Its fields may also stand at the top level.'),
    multiSelect: z.boolean().optional().describe('Several options may be chosen.'),
    artifact: z
      .object({ name: identifier, content: text(MAX_ARTIFACT) })
      .optional()
      .describe('A draft for a person to approve or edit.'),
    assignee: assigneeSchema
      .optional()
      .describe('One person: a Slack user id or an email address.'),
    deadline: deadlineSchema.optional(),
    template: identifier.optional().describe("Defaults from the operator's `handraise.yml`."),
    callbackUrl: callbackUrlSchema
      .optional()
      .describe('Gets a signed webhook when the item closes. The operator must allow its origin.'),
    idempotencyKey: idempotencyKeySchema.optional().describe('As the `Idempotency-Key` header.'),
  }),
  { inline: 'context' },
);
export type NewFeedback = z.output<typeof newFeedbackSchema>;

export const templateSchema = hinted(
  newFeedbackSchema.omit({ content: true, artifact: true, template: true, idempotencyKey: true }),
  { inline: 'context' },
);

export const amendmentSchema = newFeedbackSchema
  .pick({ priority: true, justification: true, deadline: true, assignee: true })
  .refine(
    (fields) => Object.keys(fields).length > 0,
    'Give a priority, a deadline or an assignee.',
  );
export type Amendment = z.output<typeof amendmentSchema>;

export const answerSchema = z.object({
  content: prose(MAX_CONTENT).optional(),
  selectedOption: labelSchema.optional().describe("An option's whole label."),
  selectedOptions: listOf(labelSchema, MAX_OPTIONS).optional(),
  decision: z.enum(DECISIONS).optional().describe('Needed on an item with an artifact.'),
  editedContent: prose(MAX_ARTIFACT).optional().describe('The whole new text, with `edit`.'),
  respondedBy: identifier.optional().describe('Kept as `onBehalfOf`; the key names who answered.'),
});
export type Answer = z.output<typeof answerSchema>;

export const claimSchema = z.object({
  for: positiveDuration.optional().describe('How long to claim it, such as `30m`.'),
});
export type Claim = z.output<typeof claimSchema>;

export const closingSchema = z.object({ note: prose(2000).optional() });
export type Closing = z.output<typeof closingSchema>;

export const newNoteSchema = z.object({ content: prose(MAX_CONTENT).describe('In Markdown.') });
export type NewNote = z.output<typeof newNoteSchema>;

export const batchSchema = z.object({
  ids: listOf(identifier, 200).min(1),
  action: z.enum(['respond', 'acknowledge', 'dismiss', 'withdraw']),
  response: answerSchema.optional().describe('Needed for `respond`.'),
  ...closingSchema.shape,
});
export type Batch = z.output<typeof batchSchema>;

export const batchResultSchema = z.discriminatedUnion('ok', [
  z.object({ id: z.string(), ok: z.literal(true), item: feedbackSchema }),
  z.object({ id: z.string(), ok: z.literal(false), error: problemSchema }),
]);
export type BatchResult = z.output<typeof batchResultSchema>;
