import { randomUUID } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { Context, Hono } from 'hono';
import { feedbackId, feedbackNumber } from '../core/feedback/id.ts';
import type { Level, Logger } from '../service/log.ts';
import type { Env } from './route.ts';

type Handler = (request: Request, env: HttpBindings) => Response | Promise<Response>;

/** What only a request's handler can know. */
interface Remarks {
  /** A key's name, or a Slack user id. */
  actor?: string;
  code?: string;
  err?: unknown;
}

/** Nothing that could break a header or a line, and none of our keys or Slack's tokens. */
const HARMLESS_ID = /^(?!.*(?:hr_|xox.-|xapp-))[\w.:=-]{1,128}$/;

/** Adds to the request's line in the log. */
export function remark(c: Context, remarks: Remarks): void {
  Object.assign(c.env?.remarks ?? {}, remarks);
}

/**
 * Gives each request an id and one line in the log. It stands around the app and uses Node's own
 * objects, which costs a create less than a middleware would.
 */
export function withRequestLog(app: Hono<Env>, log: Logger): Handler {
  return (request, { incoming, outgoing }) => {
    const began = performance.now();
    const given = incoming.headers['x-request-id'];
    const requestId = typeof given === 'string' && HARMLESS_ID.test(given) ? given : randomUUID();
    outgoing.setHeader('X-Request-Id', requestId);
    const remarks: Remarks = {};
    const response = app.fetch(request, { incoming, outgoing, remarks });

    const write = (status: number, location: unknown, hungUp?: true): void => {
      const { method } = request;
      const level = levelOf(method, status, remarks);
      if (!log.isLevelEnabled(level)) return;
      // The route's pattern, since a path holds whatever the caller put there.
      const path = app.getPath(request);
      const route = app.router.match(method, path)[0][0]?.[0][1].path;
      const item = itemAt(typeof location === 'string' ? location : path);
      const ms = Math.round(performance.now() - began);
      log[level](
        { requestId, method, route, status, item, ms, hungUp, ...remarks },
        status < 400 ? 'A request was served.' : 'A request failed.',
      );
    };
    outgoing.on('close', () => {
      if (outgoing.headersSent) return write(outgoing.statusCode, outgoing.getHeader('location'));
      // Half a request was never acted on, and is no fault of the service's.
      if (!incoming.complete) return write(400, undefined, true);
      // The client has gone, but what it asked for may still take effect.
      Promise.resolve(response).then(
        ({ status, headers }) => write(status, headers.get('location'), true),
        () => write(500, undefined, true),
      );
    });
    return response;
  };
}

function levelOf(method: string, status: number, { err }: Remarks): Level {
  if (err) return 'error';
  if (status >= 400) return 'warn';
  return method === 'GET' || method === 'HEAD' ? 'debug' : 'info';
}

function itemAt(path: string): string | undefined {
  const number = feedbackNumber(/^\/v1\/feedback\/([^/]+)/.exec(path)?.[1] ?? '');
  return number ? feedbackId(number) : undefined;
}
