import type { Actor } from '../core/access.ts';
import type { EventPage, EventQuery, LogEvent } from '../core/events.ts';
import { SECOND } from '../core/time.ts';
import type { Service } from './service.ts';
import { EVERYTHING } from './waiters.ts';

const HEARTBEAT = 15 * SECOND;

export async function listEvents(
  { store }: Service,
  actor: Actor,
  query: EventQuery,
): Promise<EventPage> {
  const items = await store.events.list(query, actor.scopes);
  return { items, nextCursor: String(items.at(-1)?.id ?? query.cursor ?? 0) };
}

/** Where a stream with no cursor begins: now, or for a single item at the start of its history. */
export async function startOfStream({ store }: Service, query: EventQuery): Promise<number> {
  return query.cursor ?? (query.feedbackId ? 0 : await store.events.lastId());
}

/** Yields events as they are committed, and an empty batch whenever it has been quiet for a while. */
export async function* followEvents(
  { store, waiters }: Service,
  actor: Actor,
  query: EventQuery,
  signal: AbortSignal,
): AsyncGenerator<LogEvent[]> {
  let { cursor } = query;
  while (!signal.aborted && !waiters.released) {
    const watch = waiters.watch(query.feedbackId ?? EVERYTHING, HEARTBEAT, signal);
    try {
      do {
        let batch: LogEvent[];
        do {
          batch = await store.events.list({ ...query, cursor }, actor.scopes);
          cursor = batch.at(-1)?.id ?? cursor;
          if (batch.length > 0) yield batch;
        } while (batch.length === query.limit);
      } while (await watch.next());
    } finally {
      watch.end();
    }
    yield [];
  }
}
