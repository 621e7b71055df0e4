import { type DestinationStream, type Logger, pino } from 'pino';

export type { Logger };

export function createLogger(destination: DestinationStream): Logger {
  return pino(
    {
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: withoutData },
    },
    destination,
  );
}

/** Libraries hang requests, rows and tokens on their errors. Only the stack is logged. */
function withoutData(error: unknown): object {
  return error instanceof Error ? { type: error.name, stack: error.stack } : { type: typeof error };
}
