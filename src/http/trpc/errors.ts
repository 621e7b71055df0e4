import type { TRPC_ERROR_CODE_KEY, TRPCDefaultErrorShape, TRPCError } from '@trpc/server';
import { TRPC_ERROR_CODES_BY_KEY } from '@trpc/server/rpc';
import { ERRORS, type ErrorCode, type Problem, problemOf, Refusal } from '../../core/errors.ts';
import { refusalOf } from '../problem.ts';

const BY_STATUS: Record<(typeof ERRORS)[ErrorCode]['status'], TRPC_ERROR_CODE_KEY> = {
  400: 'BAD_REQUEST',
  401: 'UNAUTHORIZED',
  403: 'FORBIDDEN',
  404: 'NOT_FOUND',
  409: 'CONFLICT',
  413: 'PAYLOAD_TOO_LARGE',
  422: 'UNPROCESSABLE_CONTENT',
  429: 'TOO_MANY_REQUESTS',
  500: 'INTERNAL_SERVER_ERROR',
  503: 'SERVICE_UNAVAILABLE',
};

export interface ErrorShape extends TRPCDefaultErrorShape {
  /** `problem` is what REST would have replied. tRPC's own complaints, such as an unknown path, have none. */
  data: TRPCDefaultErrorShape['data'] & { problem?: Problem };
}

/** What our code threw, unless the complaint is tRPC's own. */
export function thrownIn({ code, cause }: TRPCError): unknown {
  return cause instanceof Refusal || code === 'INTERNAL_SERVER_ERROR' ? cause : undefined;
}

export function shapeOf(thrown: unknown, path?: string): ErrorShape {
  const refusal = refusalOf(thrown);
  const { status } = ERRORS[refusal.code];
  const code = BY_STATUS[status];
  return {
    message: refusal.message,
    code: TRPC_ERROR_CODES_BY_KEY[code],
    data: { code, httpStatus: status, path, problem: problemOf(refusal) },
  };
}
