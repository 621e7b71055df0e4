import { SECOND } from '../core/time.ts';
import { type Duration, milliseconds } from './duration.ts';
import { sleep, TimeLimit } from './timers.ts';
import type { Call } from './transport.ts';

export interface Patience {
  /** How long to wait: `'90s'`, `'15m'`, or a number of seconds. Default: for ever. */
  timeout?: Duration;
  /** Ends the wait, which then rejects with the signal's reason. It changes nothing in the service. */
  signal?: AbortSignal;
}

interface Polling<State> {
  first(call: Call): Promise<State>;
  /** A request that the service holds until there is news. */
  next(state: State, call: Call): Promise<State>;
  isOver(state: State): boolean;
  /** Called with every state that is read. */
  onState?(state: State, call: Call): Promise<void>;
}

/** Under the 30 seconds after which many proxies hang up. */
const HOLD = '25s';
const SHORTEST_ROUND = SECOND / 4;

/** Reads a state until it is final or the time is up, and returns the last one that it saw. */
export async function poll<State>(
  polling: Polling<State>,
  { timeout = Infinity, signal }: Patience,
): Promise<State> {
  const limit = new TimeLimit(milliseconds(timeout, 'timeout'), signal);
  try {
    // The first attempt is never cut short, so a timeout of zero still asks. A busy service is
    // waited for, but one that was never there only for `retryFor`: the address may be wrong.
    let state = await polling.first({
      signal,
      retryUntil: limit.signal,
      outlasts: ({ code }) => code !== 'unreachable',
    });
    const call = { signal: limit.signal, outlasts: () => true };
    try {
      await polling.onState?.(state, call);
      while (!polling.isOver(state)) {
        const earliestNext = Date.now() + SHORTEST_ROUND;
        state = await polling.next(state, { ...call, query: { wait: HOLD } });
        await polling.onState?.(state, call);
        // A service that is shutting down ends every wait at once.
        if (!polling.isOver(state))
          await sleep(Math.max(earliestNext - Date.now(), 0), limit.signal);
      }
    } catch (error) {
      if (!limit.caused(error)) throw error;
    }
    return state;
  } finally {
    limit.end();
  }
}
