import { type DestinationStream, type Level, type LevelWithSilent, type Logger, pino } from 'pino';

export type { Level, Logger };

export function createLogger(
  destination: DestinationStream,
  level: LevelWithSilent = 'info',
): Logger {
  return pino(
    {
      level,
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
