import { and, max } from 'drizzle-orm';
import { eventConditions } from '../conditions.ts';
import type { EventReader } from '../port.ts';
import { withoutNulls } from '../rows.ts';
import type { Db } from './connection.ts';
import { events } from './schema.ts';
import { inScope } from './sql.ts';

export function eventReader(db: Db): EventReader {
  const last = db
    .select({ id: max(events.id) })
    .from(events)
    .prepare();
  return {
    lastId: async () => last.get()?.id ?? 0,
    list: async (filter, scopes) =>
      db
        .select()
        .from(events)
        .where(and(...eventConditions(events, filter), inScope(events.workflowId, scopes)))
        .orderBy(events.id)
        .limit(filter.limit)
        .all()
        .map(withoutNulls),
  };
}
