import { z } from 'zod';
import { VIAS } from '../access.ts';
import { listOf, prose, text } from '../input/fields.ts';
import { hinted } from '../input/hints.ts';
import { metadataSchema } from './metadata.ts';

export const TYPES = ['clarification', 'question', 'idea', 'blocker', 'review'] as const;
export type FeedbackType = (typeof TYPES)[number];

/** From the least urgent to the most. */
export const PRIORITIES = ['low', 'medium', 'high', 'critical'] as const;
export type Priority = (typeof PRIORITIES)[number];

export const OPEN_STATUSES = ['pending', 'acknowledged'] as const;
export const STATUSES = [...OPEN_STATUSES, 'resolved', 'dismissed'] as const;
export const DELIVERY_STATES = ['queued', 'posted', 'failed', 'off'] as const;

export const DECISIONS = ['approve', 'edit', 'changes', 'reject'] as const;
export type Decision = (typeof DECISIONS)[number];

export const MAX_CONTENT = 40_000;
export const MAX_OPTIONS = 100;

export const labelSchema = prose(200);

const optionSchema = hinted(
  z
    .object({
      label: labelSchema,
      description: text(MAX_CONTENT).optional(),
      recommended: z.boolean().optional(),
    })
    .meta({ id: 'Option', description: 'A plain string is read as a label.' }),
  { shorthand: 'label' },
);
export type Option = z.output<typeof optionSchema>;

const optionsSchema = listOf(optionSchema, MAX_OPTIONS).superRefine((options, context) => {
  const labels = options.map(({ label }) => label.trim());
  const repeat = labels.findIndex((label, index) => labels.indexOf(label) < index);
  if (repeat < 0) return;
  const message = 'Another option has this label. Labels must be distinct.';
  context.addIssue({ code: 'custom', path: [repeat, 'label'], message });
});

const snippetSchema = z.object({
  file: text(1000).optional(),
  startLine: z.int().min(0).optional(),
  endLine: z.int().min(0).optional(),
  content: z.string(),
});
export type Snippet = z.output<typeof snippetSchema>;

export const contextSchema = z
  .object({
    files: listOf(prose(1000), 200).optional(),
    codeSnippets: listOf(snippetSchema, 50).optional(),
    options: optionsSchema.optional(),
    metadata: metadataSchema.optional(),
  })
  .meta({ id: 'Context' });

const time = z.iso.datetime();

const responseSchema = z.object({
  content: z.string().describe('What the person wrote, or else the chosen label.'),
  selectedOption: z.string().optional(),
  selectedOptions: z.array(z.string()).optional().describe('Instead, on a `multiSelect` item.'),
  decision: z.enum(DECISIONS).optional().describe('On an item with an artifact.'),
  editedContent: z.string().optional(),
  respondedBy: z.string().describe("A Slack user id or a key's name, from the credential."),
  respondedByName: z.string().optional(),
  onBehalfOf: z.string().optional().describe('The `respondedBy` of the request, unverified.'),
  respondedAt: time,
  via: z.enum(VIAS),
});
export type FeedbackResponse = z.output<typeof responseSchema>;

const dismissalSchema = z.object({
  reason: z.enum(['human', 'withdrawn', 'expired']),
  by: z.string().optional(),
  byName: z.string().optional(),
  note: z.string().optional(),
  at: time,
});
export type Dismissal = z.output<typeof dismissalSchema>;

const noteSchema = z.object({
  author: z.string(),
  authorName: z.string().optional(),
  fromAgent: z.boolean(),
  content: z.string(),
  at: time,
});
export type Note = z.output<typeof noteSchema>;

export const feedbackSchema = z
  .object({
    id: z.string().meta({ example: 'FB-012' }),
    externalId: z.string().optional().describe('Its id in the folder that it was imported from.'),
    outcome: z
      .enum(['waiting', 'answered', 'approved', 'refused', 'unanswered'])
      .describe('The one field that a simple agent needs.'),
    response: responseSchema.optional().describe("Always a person's."),
    dismissal: dismissalSchema.optional().describe('Stays when an answer comes after it.'),
    status: z.enum(STATUSES),
    type: z.enum(TYPES),
    priority: z.enum(PRIORITIES),
    justification: z.string().optional(),
    blocking: z.boolean(),
    content: z.string(),
    context: contextSchema.optional(),
    multiSelect: z.boolean().optional(),
    artifact: z
      .object({
        name: z.string(),
        content: z.string(),
        version: z.int(),
        previousVersion: z
          .int()
          .optional()
          .describe('The one that a person saw last, to compare with.'),
      })
      .optional(),
    assignee: z.string().optional(),
    deadline: z.object({ at: time, fallback: z.string().optional() }).optional(),
    template: z.string().optional(),
    callbackUrl: z.string().optional(),
    workflowId: z.string(),
    stageIndex: z.int(),
    stage: z.string().optional(),
    taskId: z.string().optional(),
    chainId: z.string().optional(),
    createdBy: z.string().describe('The name of the key that asked.'),
    createdByRole: z.string(),
    notes: z.array(noteSchema),
    delivery: z.object({
      state: z.enum(DELIVERY_STATES),
      error: z.string().optional(),
      url: z.string().optional(),
    }),
    version: z.int().describe('Rises with every change.'),
    createdAt: time,
    updatedAt: time,
    acknowledgedBy: z.string().optional(),
    acknowledgedByName: z.string().optional(),
    acknowledgedAt: time.optional(),
    claimedUntil: time.optional().describe('Present while an acknowledgement pauses reminders.'),
    resolvedAt: time.optional(),
    releasedAt: time
      .optional()
      .describe('When, though closed unapproved, it stopped holding the gate.'),
    erasedAt: time.optional().describe('Its texts are gone, and read `[erased]`.'),
    receivedAt: time
      .optional()
      .describe('When the asking key first read the answer, or its webhook took it.'),
  })
  .meta({ id: 'Feedback' });

/** An item as its agent and every other reader sees it. */
export type Feedback = z.output<typeof feedbackSchema>;
