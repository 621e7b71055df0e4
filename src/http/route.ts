import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { z } from 'zod';
import type { Actor } from '../core/access.ts';
import type { Caller } from '../service/idempotency.ts';
import type { Service } from '../service/service.ts';

export type Env = { Bindings: HttpBindings };

type ParamsOf<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & ParamsOf<Rest>
  : unknown;

interface Request<Path extends string, Query, Body> {
  service: Service;
  actor: Actor;
  caller: Caller;
  params: ParamsOf<Path>;
  query: Query;
  body: Body;
  c: Context<Env>;
}

/** One description of a route serves the router, the parser and the OpenAPI document. */
export interface Route<Path extends string = string, Query = never, Body = never> {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  path: Path;
  operationId: string;
  summary: string;
  description?: string;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  returns: z.ZodType;
  /** What each status of success means. Default: 200. */
  statuses?: Record<number, string>;
  /** Returns the JSON of a 200, or a whole response. */
  handle(request: Request<Path, Query, Body>): Promise<object>;
}

export type AnyRoute = Route<string, unknown, unknown>;

/** Infers the handler's types from the path and the schemas. */
export function route<Path extends string, Query, Body>(
  definition: Route<Path, Query, Body>,
): AnyRoute {
  return definition as AnyRoute;
}
