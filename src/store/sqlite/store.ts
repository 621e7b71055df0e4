import { Refusal } from '../../core/errors.ts';
import type { CommitNotice, Store } from '../port.ts';
import { noticeOf } from '../rows.ts';
import { prepareChanges } from './changes.ts';
import type { Db } from './connection.ts';
import { eventReader } from './events.ts';
import { factStore, probe } from './facts.ts';
import { feedbackReader } from './feedback.ts';
import { jobQueue } from './jobs.ts';
import { keyStore } from './keys.ts';
import { prepareLookups } from './lookups.ts';
import { recordReader } from './records.ts';
import { SearchIndex } from './search.ts';
import { takeSeat } from './seat.ts';
import { signInStore } from './sign-ins.ts';
import { prepareTallies, statsReader } from './stats.ts';
import { Turn } from './turn.ts';
import { Writer } from './writer.ts';

export function sqliteStore(db: Db): Store {
  const lookups = prepareLookups(db);
  const turn = new Turn(db.$client);
  const writer = new Writer(db.$client, turn);
  const search = new SearchIndex(db, writer);
  const apply = prepareChanges(db, lookups, search);
  const tally = prepareTallies(db);
  const listeners: ((notice: CommitNotice) => void)[] = [];
  const lastNumber = db.$client
    .prepare("select seq from sqlite_sequence where name = 'feedback'")
    .pluck();

  return {
    async commit(change) {
      const applied = await writer.write(() => {
        if (!apply(change)) return false;
        tally(change);
        return true;
      });
      if (!applied) return false;
      const notice = noticeOf(change);
      for (const listener of listeners) listener(notice);
      return true;
    },
    onCommit: (listener) => void listeners.push(listener),
    now: Date.now,
    feedback: {
      ...feedbackReader(db, lookups, search),
      // Counted on from the table anew each turn, so a refused create leaves no gap.
      reserveNumber: async () =>
        ++turn.remember('numbers', () => ({ last: Number(lastNumber.get() ?? 0) })).last,
    },
    records: recordReader(db, turn),
    events: eventReader(db),
    requests: { find: async (owner, key) => lookups.request(owner, key) },
    jobs: jobQueue(db, writer),
    keys: keyStore(db, writer, turn),
    signIns: signInStore(db, writer),
    stats: statsReader(db),
    facts: factStore(db, writer),
    async check() {
      if (writer.failing) await writer.write(() => probe(db));
    },
    takeSeat: async () => takeSeat(db),
    async scrub() {
      await search.purge();
      turn.end();
      const [checkpoint] = db.$client.pragma('wal_checkpoint(TRUNCATE)') as { busy: number }[];
      if (!checkpoint?.busy) return;
      const message =
        'The text is out of the tables, but a reader keeps it in the write-ahead log. Try again shortly.';
      throw new Refusal('store_unavailable', message, { retryAfter: 5 });
    },
    async close() {
      writer.flush();
      db.$client.close();
    },
  };
}
