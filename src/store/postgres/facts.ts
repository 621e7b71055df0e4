import { eq } from 'drizzle-orm';
import type { Facts, FactStore } from '../port.ts';
import type { Db } from './connection.ts';
import { facts } from './schema.ts';

export function factStore(db: Db): FactStore {
  return {
    async get<Name extends keyof Facts>(name: Name) {
      const [row] = await db.select().from(facts).where(eq(facts.name, name));
      return row?.value as Facts[Name] | undefined;
    },
    async set(name, value) {
      await db
        .insert(facts)
        .values({ name, value })
        .onConflictDoUpdate({ target: facts.name, set: { value } });
    },
  };
}

/** Changes no row, but is refused by a server that is down or read-only. */
export async function probe(db: Db): Promise<void> {
  await db.delete(facts).where(eq(facts.name, 'probe'));
}
