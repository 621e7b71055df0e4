import { and, eq, gt } from 'drizzle-orm';
import type { RecordKey, RecordKind, RecordOf } from '../../core/records.ts';
import type { RecordReader } from '../port.ts';
import type { Db } from './connection.ts';
import { isRecord } from './lookups.ts';
import { records } from './schema.ts';
import { inScope } from './sql.ts';
import type { Turn } from './turn.ts';

export function recordReader(db: Db, turn: Turn): RecordReader {
  const whole = { record: records.record };
  const byKey = db.select(whole).from(records).where(isRecord).prepare();

  return {
    async get<Kind extends RecordKind>({ kind, workflowId, name }: RecordKey<Kind>) {
      const read = (): unknown => byKey.get({ kind, workflowId, name })?.record;
      // Every create reads its workflow. The other kinds are read seldom, and can be large.
      const record = kind === 'workflow' ? turn.remember(`workflow ${workflowId}`, read) : read();
      return record as RecordOf<Kind> | undefined;
    },

    within: async (kind, workflowId) =>
      db
        .select(whole)
        .from(records)
        .where(and(eq(records.kind, kind), eq(records.workflowId, workflowId)))
        .orderBy(records.name)
        .all()
        .map((row) => row.record as RecordOf<typeof kind>),

    across: async (kind, { after = '', limit }, scopes) =>
      db
        .select(whole)
        .from(records)
        .where(
          and(
            eq(records.kind, kind),
            gt(records.workflowId, after),
            inScope(records.workflowId, scopes),
          ),
        )
        .orderBy(records.workflowId)
        .limit(limit)
        .all()
        .map((row) => row.record as RecordOf<typeof kind>),
  };
}
