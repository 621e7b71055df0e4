import { and, max } from 'drizzle-orm';
import { eventConditions } from '../conditions.ts';
import type { EventReader } from '../port.ts';
import { withoutNulls } from '../rows.ts';
import type { Db } from './connection.ts';
import { events } from './schema.ts';
import { inScope } from './sql.ts';

export function eventReader(db: Db): EventReader {
  return {
    lastId: async () => (await db.select({ id: max(events.id) }).from(events))[0]?.id ?? 0,
    async list(filter, scopes) {
      const condition = and(...eventConditions(events, filter), inScope(events.workflowId, scopes));
      const rows = await db
        .select()
        .from(events)
        .where(condition)
        .orderBy(events.id)
        .limit(filter.limit);
      return rows.map(withoutNulls);
    },
  };
}
