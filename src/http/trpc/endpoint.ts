import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import type { Context } from 'hono';
import { Refusal } from '../../core/errors.ts';
import type { Service } from '../../service/service.ts';
import { remarkIfOurFault } from '../problem.ts';
import { callerOf, limitBody } from '../request.ts';
import type { Env } from '../route.ts';
import { shapeOf, thrownIn } from './errors.ts';
import { type CallContext, handraiseRouter } from './router.ts';

const MAX_BATCH = 200;

export async function serveTrpc(service: Service, c: Context<Env>): Promise<Response> {
  try {
    await limitBody(c, async () => {});
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A tRPC client cannot read a bare problem document.
    return c.json({ error: shapeOf(error) }, 413);
  }
  const identify = (): ReturnType<typeof callerOf> => callerOf(service, c);
  return fetchRequestHandler({
    endpoint: '/trpc',
    req: c.req.raw,
    router: handraiseRouter,
    maxBatchSize: MAX_BATCH,
    createContext: async (): Promise<CallContext> => ({
      service,
      caller: await identify(),
      recheckKey: identify,
    }),
    onError({ error }) {
      const thrown = thrownIn(error);
      if (thrown) remarkIfOurFault(c, thrown);
    },
  });
}
