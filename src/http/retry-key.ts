import type { Caller } from '../service/idempotency.ts';

/** Where one request can carry several calls, each call brings its own key, in place of the header. */
export function withKey(caller: Caller, idempotencyKey = caller.idempotencyKey): Caller {
  return { ...caller, idempotencyKey };
}
