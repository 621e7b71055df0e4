import { createParser } from 'eventsource-parser';
import type { z } from 'zod';
import type { EventPage, eventQuerySchema, LogEvent } from '../../core/events.ts';
import { SECOND } from '../../core/time.ts';
import { errorFrom, isTransient, unreachable } from '../errors.ts';
import { sleep, TimeLimit } from '../timers.ts';
import { pauseAfter, type ReadOptions } from '../transport.ts';
import { Resource } from './resource.ts';

type EventFilter = Omit<z.input<typeof eventQuerySchema>, 'cursor'> & {
  /** Only events after this one: an event's `id`, or a page's `nextCursor`. */
  cursor?: number | string;
};

interface FollowOptions extends EventFilter, ReadOptions {
  /** Called on each connection, once no event can be missed. The moment to load current state. */
  onConnect?: () => void;
}

/** The service writes to a quiet stream this often. */
const HEARTBEAT = 15 * SECOND;

export class EventsResource extends Resource {
  /** One page, oldest first. */
  list(options?: EventFilter & ReadOptions): Promise<EventPage> {
    return this.read('/v1/events', options);
  }

  /**
   * Events as they happen, each once and in order, through restarts. Without a `cursor` it starts
   * when it first connects, or at the first event of `feedbackId`. It ends when `signal` aborts.
   */
  async *follow(options: FollowOptions = {}): AsyncGenerator<LogEvent, void> {
    const { signal, onConnect, ...filter } = options;
    let failures = 0;
    while (!signal?.aborted) {
      try {
        for await (const { cursor, event } of this.#stream(filter, signal)) {
          filter.cursor = cursor;
          failures = 0;
          if (signal?.aborted) return;
          if (event) yield event;
          else onConnect?.();
        }
      } catch (error) {
        if (signal?.aborted) return;
        if (!isTransient(error)) throw error;
        this.transport.settings.onRetry?.(error);
        await sleep(pauseAfter(error, ++failures), signal).catch(() => {});
      }
    }
  }

  /** One connection: first where it starts, then its events. It can only end in a failure. */
  async *#stream(
    filter: EventFilter,
    signal?: AbortSignal,
  ): AsyncGenerator<{ cursor: number; event?: LogEvent }> {
    const { transport } = this;
    const { url, requestTimeout } = transport.settings;
    const headers = new Headers(transport.settings.headers);
    headers.set('accept', 'text/event-stream');
    const silence = new TimeLimit(requestTimeout, signal);
    const events: LogEvent[] = [];
    const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) });

    try {
      const response = await transport.open('/v1/events', filter, {
        headers,
        signal: silence.signal,
      });
      if (!response.body || !response.headers.get('content-type')?.includes('event-stream')) {
        throw errorFrom(response, undefined, url);
      }
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      const read = async (): Promise<string> => {
        silence.restart(HEARTBEAT + requestTimeout);
        const { done, value } = await transport.reaching(reader.read());
        if (done) throw unreachable(url, 'the stream ended');
        parser.feed(value);
        return value;
      };

      // The stream opens with an id that has no event, which the parser does not report.
      let greeting = '';
      while (!greeting.includes('\n\n')) greeting += await read();
      yield { cursor: Number(/^id: ?(\d+)$/m.exec(greeting)?.[1]) };
      for (;;) {
        for (const event of events.splice(0)) yield { cursor: event.id, event };
        await read();
      }
    } finally {
      silence.end();
    }
  }
}
