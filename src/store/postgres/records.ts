import { and, eq, gt, type SQL } from 'drizzle-orm';
import type { RecordKey, RecordKind, RecordOf } from '../../core/records.ts';
import type { RecordReader } from '../port.ts';
import type { Db } from './connection.ts';
import { records } from './schema.ts';
import { inScope } from './sql.ts';

export function isRecord({ kind, workflowId, name }: RecordKey): SQL | undefined {
  return and(eq(records.kind, kind), eq(records.workflowId, workflowId), eq(records.name, name));
}

export function recordReader(db: Db): RecordReader {
  async function find<Kind extends RecordKind>(
    kind: Kind,
    condition?: SQL,
    limit?: number,
  ): Promise<RecordOf<Kind>[]> {
    const query = db
      .select({ record: records.record })
      .from(records)
      .where(and(eq(records.kind, kind), condition))
      .orderBy(records.workflowId, records.name);
    const rows = await (limit === undefined ? query : query.limit(limit));
    return rows.map((row) => row.record as RecordOf<Kind>);
  }

  return {
    get: async (key) => (await find(key.kind, isRecord(key)))[0],
    within: (kind, workflowId) => find(kind, eq(records.workflowId, workflowId)),
    across: (kind, { after = '', limit }, scopes) =>
      find(kind, and(gt(records.workflowId, after), inScope(records.workflowId, scopes)), limit),
  };
}
