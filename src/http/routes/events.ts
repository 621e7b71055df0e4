import type { Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import type { Actor } from '../../core/access.ts';
import { eventPageSchema, type EventQuery, eventQuerySchema } from '../../core/events.ts';
import { parseInput } from '../../core/input/parse.ts';
import { followEvents, listEvents, startOfStream } from '../../service/events.ts';
import type { Service } from '../../service/service.ts';
import { callerOf } from '../request.ts';
import { route } from '../route.ts';

export const eventRoutes = [
  route({
    method: 'get',
    path: '/v1/events',
    operationId: 'events.list',
    summary: 'Read or follow the event log',
    description:
      'With `Accept: text/event-stream` this is a stream that resumes after `Last-Event-ID` or `cursor`. With neither, it starts now, or at the first event of `feedbackId`.',
    query: eventQuerySchema,
    returns: eventPageSchema,
    handle: ({ service, actor, query, c }) =>
      /text\/event-stream/i.test(c.req.header('accept') ?? '')
        ? streamEvents(service, actor, query, c)
        : listEvents(service, actor, query),
  }),
];

const headersSchema = z.object({ 'Last-Event-ID': eventQuerySchema.shape.cursor });

async function streamEvents(
  service: Service,
  actor: Actor,
  query: EventQuery,
  c: Context,
): Promise<Response> {
  const headers = parseInput(headersSchema, { 'Last-Event-ID': c.req.header('last-event-id') });
  const cursor = headers['Last-Event-ID'] ?? (await startOfStream(service, query));
  c.header('X-Accel-Buffering', 'no');

  return streamSSE(c, async (stream) => {
    // An id at once, so that a client which is cut off before the first event misses nothing.
    await stream.write(`: connected\nretry: 1000\nid: ${cursor}\n\n`);
    for await (const events of followEvents(
      service,
      actor,
      { ...query, cursor },
      c.req.raw.signal,
    )) {
      // A stream can outlast its key.
      if (!(await callerOf(service, c).catch(() => undefined))) return;
      if (events.length === 0) await stream.write(': still here\n\n');
      for (const event of events) {
        await stream.writeSSE({
          id: String(event.id),
          event: event.type,
          data: JSON.stringify(event),
        });
      }
    }
  });
}
