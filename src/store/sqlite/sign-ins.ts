import { eq, lte, sql } from 'drizzle-orm';
import type { SignInStore } from '../port.ts';
import type { Db } from './connection.ts';
import { signIns } from './schema.ts';
import type { Writer } from './writer.ts';

export function signInStore(db: Db, writer: Writer): SignInStore {
  const byHash = db
    .select()
    .from(signIns)
    .where(eq(signIns.hash, sql.placeholder('hash')))
    .prepare();
  return {
    byHash: async (hash) => byHash.get({ hash }),
    add: (signIn, now) =>
      writer.write(() => {
        db.delete(signIns).where(lte(signIns.expiresAt, now)).run();
        db.insert(signIns).values(signIn).run();
      }),
    remove: (hash) =>
      writer.write(() => db.delete(signIns).where(eq(signIns.hash, hash)).run().changes > 0),
  };
}
