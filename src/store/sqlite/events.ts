import { and, eq, gt, inArray, max } from 'drizzle-orm';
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
    list: async ({ cursor = 0, workflowId, feedbackId, types, limit }, scopes) =>
      db
        .select()
        .from(events)
        .where(
          and(
            gt(events.id, cursor),
            workflowId ? eq(events.workflowId, workflowId) : undefined,
            feedbackId ? eq(events.feedbackId, feedbackId) : undefined,
            types && inArray(events.type, types),
            inScope(events.workflowId, scopes),
          ),
        )
        .orderBy(events.id)
        .limit(limit)
        .all()
        .map(withoutNulls),
  };
}
