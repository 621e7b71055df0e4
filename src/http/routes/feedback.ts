import { z } from 'zod';
import {
  feedbackPageSchema,
  feedbackQuerySchema,
  summarySchema,
  waitSchema,
} from '../../core/feedback/queries.ts';
import {
  amendmentSchema,
  answerSchema,
  batchResultSchema,
  batchSchema,
  claimSchema,
  closingSchema,
  newFeedbackSchema,
  newNoteSchema,
} from '../../core/feedback/requests.ts';
import { feedbackSchema } from '../../core/feedback/schema.ts';
import {
  acknowledgeFeedback,
  type Action,
  amendFeedback,
  dismissFeedback,
  noteOnFeedback,
  respondToFeedback,
  withdrawFeedback,
} from '../../service/actions.ts';
import { actOnMany } from '../../service/batch.ts';
import { createFeedback } from '../../service/create.ts';
import { eraseFeedback } from '../../service/erase.ts';
import { getFeedback, listFeedback, summariseFeedback } from '../../service/read.ts';
import { type AnyRoute, route } from '../route.ts';

function action<Input>(
  name: string,
  body: z.ZodType<Input>,
  act: Action<Input>,
  summary: string,
): AnyRoute {
  return route({
    method: 'post',
    path: `/v1/feedback/{id}/${name}` as '/v1/feedback/{id}',
    operationId: `feedback.${name}`,
    summary,
    body,
    returns: feedbackSchema,
    handle: ({ service, caller, params, body }) => act(service, caller, params.id, body),
  });
}

export const feedbackRoutes = [
  route({
    method: 'post',
    path: '/v1/feedback',
    operationId: 'feedback.create',
    summary: 'Ask a person',
    query: waitSchema.pick({ wait: true }),
    body: newFeedbackSchema,
    returns: feedbackSchema,
    statuses: {
      201: 'Created, and on disk.',
      200: 'A repeat: the item that the first request made.',
    },
    async handle({ service, actor, caller, query, body, c }) {
      const { item, created } = await createFeedback(service, caller, body);
      const latest = query.wait
        ? await getFeedback(service, actor, item.id, query, c.req.raw.signal)
        : item;
      // Given a second header, `c.json` would build a `Headers`, which shows in each create.
      const headers = { 'Content-Type': 'application/json', Location: `/v1/feedback/${item.id}` };
      return new Response(JSON.stringify(latest), { status: created ? 201 : 200, headers });
    },
  }),
  route({
    method: 'get',
    path: '/v1/feedback',
    operationId: 'feedback.list',
    summary: 'List items, newest first',
    query: feedbackQuerySchema,
    returns: feedbackPageSchema,
    handle: ({ service, actor, query }) => listFeedback(service, actor, query),
  }),
  route({
    method: 'get',
    path: '/v1/feedback/summary',
    operationId: 'feedback.summary',
    summary: 'Count open items',
    returns: summarySchema,
    handle: ({ service, actor }) => summariseFeedback(service, actor),
  }),
  route({
    method: 'get',
    path: '/v1/feedback/{id}',
    operationId: 'feedback.get',
    summary: 'Read an item, or wait for its answer',
    description:
      'With `wait`, it returns when the item closes, a person adds a note or delivery fails, or else when the time is up. Hanging up cancels nothing.',
    query: waitSchema,
    returns: feedbackSchema,
    handle: ({ service, actor, params, query, c }) =>
      getFeedback(service, actor, params.id, query, c.req.raw.signal),
  }),
  route({
    method: 'patch',
    path: '/v1/feedback/{id}',
    operationId: 'feedback.update',
    summary: "Change an open item's priority, deadline or assignee",
    body: amendmentSchema,
    returns: feedbackSchema,
    handle: ({ service, caller, params, body }) => amendFeedback(service, caller, params.id, body),
  }),
  route({
    method: 'delete',
    path: '/v1/feedback/{id}',
    operationId: 'feedback.erase',
    summary: "Erase an item's text everywhere, Slack included (admins only)",
    returns: feedbackSchema,
    handle: ({ service, actor, params }) => eraseFeedback(service, actor, params.id),
  }),
  action('respond', answerSchema, respondToFeedback, 'Answer an item (people only)'),
  action(
    'acknowledge',
    claimSchema,
    acknowledgeFeedback,
    'Claim an item, which pauses its reminders (people only)',
  ),
  action(
    'dismiss',
    closingSchema,
    dismissFeedback,
    'Close an item without an answer (people only)',
  ),
  action('withdraw', closingSchema, withdrawFeedback, "Take back one's own item"),
  action('notes', newNoteSchema, noteOnFeedback, "Add a note to the card's thread"),
  route({
    method: 'post',
    path: '/v1/feedback/batch',
    operationId: 'feedback.batch',
    summary: 'Do the same to several items',
    body: batchSchema,
    returns: z.object({ results: z.array(batchResultSchema) }),
    handle: ({ service, caller, body }) => actOnMany(service, caller, body),
  }),
];
