import { z } from 'zod';
import { feedbackIdSchema } from '../../core/feedback/id.ts';
import { feedbackQuerySchema } from '../../core/feedback/queries.ts';
import { closingSchema, newFeedbackSchema, newNoteSchema } from '../../core/feedback/requests.ts';
import { contextSchema } from '../../core/feedback/schema.ts';
import { pageSize } from '../../core/input/fields.ts';
import { noteOnFeedback, withdrawFeedback } from '../../service/actions.ts';
import { createFeedback } from '../../service/create.ts';
import { withKey } from '../../service/idempotency.ts';
import { getFeedback, listFeedback } from '../../service/read.ts';
import { retryKey, tool, waitOf } from './tool.ts';
import { itemView, rowView } from './views.ts';

const id = feedbackIdSchema.describe('From feedback_create, such as FB-012.');

export const feedbackTools = [
  tool({
    name: 'feedback_create',
    title: 'Ask a person',
    description: `Ask a person. Returns the item and its id at once; get the answer with feedback_wait.

Ask when a wrong guess would be costly or hard to undo, when the instructions conflict, or when you need a decision or access that only a person can give. Do not ask what you can look up or try.

The reader has not seen your conversation. In \`content\`, put one question first, then what you found and what depends on it. Where you can, give \`options\` and mark one as recommended, so that one click answers. Never include secrets.

Choose the \`type\`:
- question: you want to know, and can work on meanwhile.
- clarification: the task is ambiguous, and should not move on until that is settled.
- blocker: you cannot go on at all. This alerts whoever is on call, at any hour.
- review: you want a draft approved or edited. Send it as \`artifact\`.
- idea: a suggestion that needs no answer.

Leave \`priority\` and \`blocking\` out: they follow from the type. If there is a safe default, give a \`deadline\` with a \`fallback\`.`,
    input: newFeedbackSchema,
    shown: newFeedbackSchema
      .omit({ context: true })
      .extend({ ...contextSchema.shape, idempotencyKey: retryKey }),
    // Without the relay's own key, a model that repeats an open question gets the same item.
    run: async (request, { service, actor }) =>
      itemView((await createFeedback(service, { actor }, request)).item),
  }),
  tool({
    name: 'feedback_wait',
    title: 'Wait for the answer',
    description: `Wait for a person's answer. Returns when the item closes, when a person adds a note, or when the time is up. \`next\` says what to do then.

The outcome "waiting" is not a failure: people take minutes or hours. Call this again, as often as it takes, or do work that does not depend on the answer and come back. The question stays open and the answer is kept, so never ask it again. "waiting" and "unanswered" are never permission to go ahead.`,
    input: z.object({ id, wait: waitOf(25) }),
    readOnly: true,
    run: async ({ id, wait }, { service, actor, signal }) =>
      itemView(await getFeedback(service, actor, id, { wait }, signal)),
  }),
  tool({
    name: 'feedback_list',
    title: 'List questions',
    description:
      'List items, newest first, with long texts cut. Use it to see whether something has been asked or answered before (search with `q`), or to find an id that you lost. feedback_wait with `wait: 0` gives a whole answer.',
    input: feedbackQuerySchema.extend({ limit: pageSize(20, 50) }),
    readOnly: true,
    async run(query, { service, actor }) {
      const { items, nextCursor } = await listFeedback(service, actor, query);
      return { items: items.map(rowView), nextCursor };
    },
  }),
  tool({
    name: 'feedback_note',
    title: 'Add a note',
    description:
      "Add a note under an item that you asked: a reply to a person's follow-up question, or a new fact that bears on the answer. It does not close the item, so call feedback_wait after it.",
    input: z.object({ id, ...newNoteSchema.shape, idempotencyKey: retryKey }),
    run: async ({ id, idempotencyKey, ...note }, { service, caller }) =>
      itemView(await noteOnFeedback(service, withKey(caller, idempotencyKey), id, note)),
  }),
  tool({
    name: 'feedback_withdraw',
    title: 'Withdraw a question',
    description:
      'Take back an open item that you asked and no longer need answered, so that nobody spends time on it. Say why in `note`. Do not withdraw because the answer is slow, or to get past a gate.',
    input: z.object({ id, ...closingSchema.shape }),
    run: async ({ id, ...closing }, { service, caller }) =>
      itemView(await withdrawFeedback(service, caller, id, closing)),
  }),
];
