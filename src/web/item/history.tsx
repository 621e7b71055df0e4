import type { VNode } from 'preact';
import type { LogEvent } from '../../core/events.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { Problem } from '../parts/states.tsx';
import { Time } from '../parts/time.tsx';
import { useLive } from '../state/live.ts';
import { api } from '../state/session.ts';
import { sentenceFor } from './sentences.ts';

export function History({ item }: { item: Feedback }): VNode {
  const { id } = item;
  const { data, error } = useLive(
    (signal) => eventsOf(id, signal),
    [id],
    (event) => event.feedbackId === id,
  );
  return (
    <section class="history" aria-label="History">
      <h2 class="label">History</h2>
      {!data && <Problem error={error} />}
      <ol>
        {data?.map((event) => (
          <li key={event.id}>
            <span>{sentenceFor(event, item)}</span>
            <Time of={event.at} />
          </li>
        ))}
      </ol>
    </section>
  );
}

async function eventsOf(feedbackId: string, signal: AbortSignal): Promise<LogEvent[]> {
  const limit = 1000;
  const events: LogEvent[] = [];
  for (;;) {
    const cursor = events.at(-1)?.id;
    const { items } = await api.events.list({ feedbackId, cursor, limit, signal });
    events.push(...items);
    if (items.length < limit) return events;
  }
}
