import type { Outlet } from '../core/feedback/delivery.ts';
import type { Policy } from '../core/policy/policy.ts';
import type { Clock } from '../core/time.ts';
import type { Seat, Store } from '../store/port.ts';
import type { Logger } from './log.ts';
import { WriteLimiter } from './rate.ts';
import { Waiters } from './waiters.ts';

export type { Seat };

interface Parts {
  store: Store;
  clock: Clock;
  log: Logger;
  policy: Policy;
  outlet: Outlet;
  /** Who is in a Slack group. It rejects if that cannot be learnt. */
  membersOf(group: string): Promise<string[]>;
  /** Where people reach the inbox, if the operator has said. No slash ends it. */
  publicUrl?: string;
  /** 0 lifts either. */
  limits: { writesPerSecond: number; maxOpen: number };
}

/** What every use case works with. The use cases are plain functions that take it first. */
export interface Service extends Readonly<Parts> {
  readonly waiters: Waiters;
  readonly writes: WriteLimiter;
}

export function createService(parts: Parts): Service {
  const waiters = new Waiters();
  parts.store.onCommit((notice) => waiters.wake(notice));
  return { ...parts, waiters, writes: new WriteLimiter(parts.limits.writesPerSecond, parts.clock) };
}
