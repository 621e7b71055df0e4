import { eq, inArray, sql } from 'drizzle-orm';
import type { KeyStore } from '../port.ts';
import { withoutNulls } from '../rows.ts';
import type { Db } from './connection.ts';
import { keys } from './schema.ts';
import type { Turn } from './turn.ts';
import type { Writer } from './writer.ts';

export function keyStore(db: Db, writer: Writer, turn: Turn): KeyStore {
  const byHash = db
    .select()
    .from(keys)
    .where(eq(keys.hash, sql.placeholder('hash')))
    .prepare();
  return {
    byHash: async (hash) => turn.remember(hash, () => byHash.all({ hash }).map(withoutNulls)[0]),
    list: async () =>
      db.select().from(keys).orderBy(keys.name, keys.createdAt).all().map(withoutNulls),
    async add(key) {
      await writer.write(() => db.insert(keys).values(key).run());
    },
    async revoke(hashes, revokedAt) {
      await writer.write(() =>
        db.update(keys).set({ revokedAt }).where(inArray(keys.hash, hashes)).run(),
      );
    },
  };
}
