import { eq, inArray, lte } from 'drizzle-orm';
import type { KeyStore, SignInStore } from '../port.ts';
import { withoutNulls } from '../rows.ts';
import type { Db } from './connection.ts';
import { keys, signIns } from './schema.ts';

export function keyStore(db: Db): KeyStore {
  return {
    byHash: async (hash) =>
      (await db.select().from(keys).where(eq(keys.hash, hash))).map(withoutNulls)[0],
    list: async () =>
      (await db.select().from(keys).orderBy(keys.name, keys.createdAt)).map(withoutNulls),
    async add(key) {
      await db.insert(keys).values(key);
    },
    async revoke(hashes, revokedAt) {
      await db.update(keys).set({ revokedAt }).where(inArray(keys.hash, hashes));
    },
  };
}

export function signInStore(db: Db): SignInStore {
  return {
    byHash: async (hash) => (await db.select().from(signIns).where(eq(signIns.hash, hash)))[0],
    remove: async (hash) => (await db.delete(signIns).where(eq(signIns.hash, hash))).rowCount === 1,
    async add(signIn, now) {
      await db.delete(signIns).where(lte(signIns.expiresAt, now));
      await db.insert(signIns).values(signIn);
    },
  };
}
