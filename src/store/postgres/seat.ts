import { randomUUID } from 'node:crypto';
import { eq, lte, or } from 'drizzle-orm';
import type { Seat } from '../port.ts';
import type { Db } from './connection.ts';
import { leases } from './schema.ts';

/** Any number of replicas serve, and the one with the lease leads. */
export function takeSeat(db: Db): Seat {
  const holder = randomUUID();
  const mine = eq(leases.holder, holder);
  return {
    async lead(now, until) {
      const { rowCount } = await db
        .insert(leases)
        .values({ name: 'sender', holder, until })
        .onConflictDoUpdate({
          target: leases.name,
          set: { holder, until },
          setWhere: or(mine, lte(leases.until, now)),
        });
      return rowCount === 1;
    },
    async leave() {
      await db.delete(leases).where(mine);
    },
  };
}
