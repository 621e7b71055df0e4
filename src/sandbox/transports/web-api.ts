import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context, type HonoRequest } from 'hono';
import { z } from 'zod';
import type { Fault, FaultPlan } from '../faults.ts';
import { CREDENTIALS } from '../manifest.ts';
import { chat } from '../methods/chat.ts';
import { connection } from '../methods/connection.ts';
import { conversations } from '../methods/conversations.ts';
import { files, receiveUpload } from '../methods/files.ts';
import { requireScope, type Method } from '../methods/method.ts';
import { RateLimits } from '../methods/rate-limits.ts';
import { respond } from '../methods/respond.ts';
import { users } from '../methods/users.ts';
import { views } from '../methods/views.ts';
import { Refusal, refuse } from '../refusal.ts';
import { fromJson, parseOr } from '../validation/parse.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface Call {
  method: string;
  at: number;
  /** Slack's error, `ratelimited`, or `http_500` and the like. */
  error?: string;
}

type Env = { Bindings: HttpBindings };

interface Reply {
  status: 200 | 404 | 429 | 500 | 503;
  body: { ok: boolean; error?: string; [field: string]: unknown };
  retryAfter?: number;
}

const METHODS = new Map<string, Method>(
  Object.entries({ ...connection, ...chat, ...conversations, ...users, ...views, ...files }),
);

const anyArguments = z.looseObject({
  token: z.string().optional(),
  channel: z.string().optional(),
});

/** What the app calls: Web API methods, upload URLs and response URLs. */
export function webApi(workspace: Workspace, faults: FaultPlan, calls: Call[]): Hono<Env> {
  const limits = new RateLimits(workspace.now);

  function invoke(name: string, input: unknown, bearer?: string): Reply {
    const method = METHODS.get(name) ?? refuse('unknown_method');
    const args = parseOr('invalid_arguments', anyArguments, input);
    authenticate(bearer ?? args.token, method);
    if (method.scope) requireScope(workspace, method.scope);
    const retryAfter =
      method.rate === 'per-channel'
        ? limits.takePost(workspace.directory.destination(args.channel ?? '').id)
        : limits.takeCall(name, method.rate);
    return retryAfter ? failure({ status: 429, retryAfter }) : success(method.run(args, workspace));
  }

  /** Runs one call under the faults in force, and records it. */
  async function serve(c: Context<Env>, method: string, apply: () => Reply): Promise<Response> {
    const fault = faults.take(method);
    const applies = !fault || fault === 'lose-reply' || 'afterApplying' in fault;
    const reply = applies
      ? attempt(apply, c.req.path.startsWith('/api/') ? 200 : 404)
      : failure(fault);
    const { error } = reply.body;
    calls.push({ method, at: workspace.now(), ...(error && { error }) });

    if (fault === 'lose-reply') {
      c.env.incoming.socket.destroy();
      return RESPONSE_ALREADY_SENT;
    }
    if (fault && 'afterApplying' in fault) await fault.afterApplying();
    c.header('retry-after', reply.retryAfter?.toString());
    c.header('x-oauth-scopes', workspace.scopes.join(','));
    return c.json(reply.body, reply.status);
  }

  return new Hono<Env>()
    .on(['GET', 'POST'], '/api/:method', async (c) => {
      const name = c.req.param('method');
      const input = await argumentsOf(c.req);
      const bearer = c.req.header('authorization')?.replace(/^Bearer /, '');
      return serve(c, name, () => invoke(name, input, bearer));
    })
    .post('/upload/:id', async (c) => {
      const content = await uploadOf(c.req);
      return serve(c, 'upload', () => {
        receiveUpload(workspace, c.req.param('id'), content);
        return success();
      });
    })
    .post('/respond/:id', async (c) => {
      const body = fromJson(await c.req.text());
      return serve(c, 'response_url', () => {
        respond(workspace, workspace.responseUrls.redeem(c.req.param('id')), body);
        return success();
      });
    });
}

function authenticate(token: string | undefined, method: Method): void {
  if (!token) refuse('not_authed');
  if (token === CREDENTIALS[method.token ?? 'botToken']) return;
  const known = token === CREDENTIALS.botToken || token === CREDENTIALS.appToken;
  refuse(known ? 'not_allowed_token_type' : 'invalid_auth');
}

async function argumentsOf(request: HonoRequest): Promise<unknown> {
  return request.header('content-type')?.startsWith('application/json')
    ? fromJson(await request.text())
    : { ...request.query(), ...(await request.parseBody()) };
}

async function uploadOf(request: HonoRequest): Promise<string> {
  if (!request.header('content-type')?.startsWith('multipart/')) return request.text();
  const [part = ''] = Object.values(await request.parseBody());
  return typeof part === 'string' ? part : Buffer.from(await part.arrayBuffer()).toString();
}

const success = (result?: object): Reply => ({ status: 200, body: { ok: true, ...result } });

function failure(fault: Extract<Fault, { status: number } | { error: string }>): Reply {
  if ('error' in fault) return { status: 200, body: { ok: false, error: fault.error } };
  const error = fault.status === 429 ? 'ratelimited' : `http_${fault.status}`;
  return { ...fault, body: { ok: false, error } };
}

function attempt(apply: () => Reply, refusalStatus: Reply['status']): Reply {
  try {
    return apply();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const messages = error.problems.map((problem) => `[ERROR] ${problem}`);
    return {
      status: refusalStatus,
      body: { ok: false, error: error.code, ...error.extra, response_metadata: { messages } },
    };
  }
}
