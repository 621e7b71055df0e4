import { initTRPC } from '@trpc/server';
import { z } from 'zod';
import { feedbackQuerySchema, waitSchema } from '../../core/feedback/queries.ts';
import {
  answerSchema,
  claimSchema,
  closingSchema,
  idempotencyKeySchema,
  newFeedbackSchema,
  newNoteSchema,
} from '../../core/feedback/requests.ts';
import type { Option } from '../../core/feedback/schema.ts';
import { parseInput } from '../../core/input/parse.ts';
import {
  acknowledgeFeedback,
  dismissFeedback,
  noteOnFeedback,
  respondToFeedback,
  withdrawFeedback,
} from '../../service/actions.ts';
import { createFeedback } from '../../service/create.ts';
import { type Caller, withKey } from '../../service/idempotency.ts';
import { getFeedback, listFeedback } from '../../service/read.ts';
import type { Service } from '../../service/service.ts';
import { type ErrorShape, shapeOf, thrownIn } from './errors.ts';

export interface CallContext {
  service: Service;
  caller: Caller;
  /** Rejects if the key has been revoked since the request began. */
  recheckKey(): Promise<unknown>;
}

const { router, procedure } = initTRPC.context<CallContext>().create({
  isDev: false,
  errorFormatter({ error, shape, path }): ErrorShape {
    const thrown = thrownIn(error);
    return thrown ? shapeOf(thrown, path) : shape;
  },
});

/** Reads input as REST does, with the same messages. Clients are typed by `Written`. */
function parser<Schema extends z.ZodType, Written = z.input<Schema>>(
  schema: Schema,
): z.ZodType<z.output<Schema>, Written> {
  return z.custom<Written>().transform((written) => parseInput(schema, written ?? {}));
}

type Question = z.input<typeof newFeedbackSchema> & { options?: (string | Option)[] };
type Filter = z.input<typeof feedbackQuerySchema> | void;

const oneItem = z.object({ id: z.string() });
const action = oneItem.extend({ idempotencyKey: idempotencyKeySchema.optional() });

export const handraiseRouter = router({
  feedback: router({
    create: procedure
      .input(parser<typeof newFeedbackSchema, Question>(newFeedbackSchema))
      .mutation(
        async ({ ctx, input }) => (await createFeedback(ctx.service, ctx.caller, input)).item,
      ),
    list: procedure
      .input(parser<typeof feedbackQuerySchema, Filter>(feedbackQuerySchema))
      .query(({ ctx, input }) => listFeedback(ctx.service, ctx.caller.actor, input)),
    get: procedure
      .input(parser(oneItem.extend(waitSchema.shape)))
      .query(async ({ ctx, input: { id, ...wait }, signal }) => {
        const item = await getFeedback(ctx.service, ctx.caller.actor, id, wait, signal);
        if (wait.wait) await ctx.recheckKey();
        return item;
      }),
    respond: procedure
      .input(parser(action.extend({ response: answerSchema })))
      .mutation(({ ctx, input: { id, idempotencyKey, response } }) =>
        respondToFeedback(ctx.service, withKey(ctx.caller, idempotencyKey), id, response),
      ),
    acknowledge: procedure
      .input(parser(action.extend(claimSchema.shape)))
      .mutation(({ ctx, input: { id, idempotencyKey, ...claim } }) =>
        acknowledgeFeedback(ctx.service, withKey(ctx.caller, idempotencyKey), id, claim),
      ),
    dismiss: procedure
      .input(parser(action.extend(closingSchema.shape)))
      .mutation(({ ctx, input: { id, idempotencyKey, ...closing } }) =>
        dismissFeedback(ctx.service, withKey(ctx.caller, idempotencyKey), id, closing),
      ),
    withdraw: procedure
      .input(parser(action.extend(closingSchema.shape)))
      .mutation(({ ctx, input: { id, idempotencyKey, ...closing } }) =>
        withdrawFeedback(ctx.service, withKey(ctx.caller, idempotencyKey), id, closing),
      ),
    note: procedure
      .input(parser(action.extend(newNoteSchema.shape)))
      .mutation(({ ctx, input: { id, idempotencyKey, ...note } }) =>
        noteOnFeedback(ctx.service, withKey(ctx.caller, idempotencyKey), id, note),
      ),
  }),
});

/** For `createTRPCClient<HandraiseRouter>()`. */
export type HandraiseRouter = typeof handraiseRouter;
