import { createMcpHandler } from '@modelcontextprotocol/server';
import type { Context } from 'hono';
import type { Actor } from '../../core/access.ts';
import type { Refusal } from '../../core/errors.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { parseInput } from '../../core/input/parse.ts';
import type { Service } from '../../service/service.ts';
import { refusalOf, remarkIfOurFault } from '../problem.ts';
import { callerOf } from '../request.ts';
import type { Env } from '../route.ts';
import { requireOwnAddress } from './origin.ts';
import { createMcpServer, type RunTool } from './server.ts';
import { resultOf } from './tool.ts';
import { itemView } from './views.ts';

/** Keeps no session, so any instance can take any request, and a restart loses nothing. */
export async function serveMcp(service: Service, c: Context<Env>): Promise<Response> {
  requireOwnAddress(c, service.publicUrl);
  const { actor: keyHolder, idempotencyKey } = await callerOf(service, c);
  // A model is calling, even if it was given a person's key.
  const actor: Actor = { ...keyHolder, role: 'agent' };
  const caller = { actor, idempotencyKey };

  const runTool: RunTool = async (tool, written, cancelled) => {
    const signal = AbortSignal.any([cancelled, c.req.raw.signal]);
    try {
      const input = parseInput(tool.input, written);
      const result = await tool.run(input, { service, actor, caller, signal });
      // A wait can outlast its key.
      if (tool.readOnly) await callerOf(service, c);
      return resultOf(result);
    } catch (error) {
      remarkIfOurFault(c, error);
      return resultOf(refusalView(refusalOf(error)), { isError: true });
    }
  };
  return createMcpHandler(() => createMcpServer(runTool)).fetch(c.req.raw);
}

function refusalView({ code, message, particulars }: Refusal): object {
  const item = particulars.item as Feedback | undefined;
  return { code, detail: message, ...particulars, item: item && itemView(item) };
}
