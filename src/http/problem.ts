import type { Context } from 'hono';
import { ERRORS, problemOf } from '../core/errors.ts';
import { refusalOf } from './refusal.ts';
import { remark } from './request-log.ts';

export function problemResponse(error: unknown, c: Context): Response {
  const refusal = refusalOf(error);
  const { status } = ERRORS[refusal.code];
  remark(c, { code: refusal.code, err: status >= 500 ? error : undefined });

  const { retryAfter } = refusal.particulars;
  if (retryAfter) c.header('Retry-After', String(retryAfter));
  if (status === 401) c.header('WWW-Authenticate', 'Bearer');
  c.header('Content-Type', 'application/problem+json');
  return c.body(JSON.stringify({ ...problemOf(refusal), instance: c.req.path }), status);
}
