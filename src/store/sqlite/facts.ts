import { eq } from 'drizzle-orm';
import type { Facts, FactStore } from '../port.ts';
import type { Db } from './connection.ts';
import { facts } from './schema.ts';
import type { Writer } from './writer.ts';

export function factStore(db: Db, writer: Writer): FactStore {
  return {
    async get<Name extends keyof Facts>(name: Name) {
      const row = db.select().from(facts).where(eq(facts.name, name)).get();
      return row?.value as Facts[Name] | undefined;
    },
    async set(name, value) {
      const upsert = db
        .insert(facts)
        .values({ name, value })
        .onConflictDoUpdate({ target: facts.name, set: { value } });
      await writer.write(() => upsert.run());
    },
  };
}

/** Writes and removes as much as an ordinary item takes, to learn whether there is room again. */
export function probe(db: Db): void {
  db.insert(facts)
    .values({ name: 'probe', value: ' '.repeat(64 * 1024) })
    .run();
  db.delete(facts).where(eq(facts.name, 'probe')).run();
}
