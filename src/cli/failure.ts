import { Refusal, SetupError } from '../core/errors.ts';

/** Says what went wrong, and returns the exit code: 2 for a mistake in the command line, else 1. */
export function report(error: unknown): number {
  console.error(
    error instanceof Refusal || error instanceof SetupError ? `handraise: ${error.message}` : error,
  );
  return error instanceof Refusal && error.code === 'invalid' ? 2 : 1;
}
