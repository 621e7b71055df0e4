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
    get: async <Kind extends RecordKind>({ kind, workflowId, name }: RecordKey<Kind>) =>
      turn.remember(`${kind}\n${workflowId}\n${name}`, () => byKey.get({ kind, workflowId, name }))
        ?.record as RecordOf<Kind> | undefined,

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
