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
import { Writer } from './writer.ts';

export function sqliteStore(db: Db): Store {
  const lookups = prepareLookups(db);
  const apply = prepareChanges(db, lookups);
  const listeners: ((notice: CommitNotice) => void)[] = [];

  // Numbers are counted on from the table anew after each flush, so a refused create leaves no gap.
  const lastNumber = db.$client
    .prepare("select seq from sqlite_sequence where name = 'feedback'")
    .pluck();
  let reserved: number | undefined;
  const writer = new Writer(db.$client, () => (reserved = undefined));

  return {
    async commit(change) {
      if (!(await writer.write(() => apply(change)))) return false;
      const notice = noticeOf(change);
      for (const listener of listeners) listener(notice);
      return true;
    },
    onCommit: (listener) => void listeners.push(listener),
    feedback: {
      ...feedbackReader(db, lookups),
      reserveNumber: async () => (reserved = (reserved ?? Number(lastNumber.get() ?? 0)) + 1),
    },
    records: recordReader(db),
    events: eventReader(db),
    requests: { find: async (owner, key) => lookups.request(owner, key) },
    jobs: jobQueue(db, writer),
    keys: keyStore(db, writer),
    facts: factStore(db, writer),
    async check() {
      if (writer.failing) await writer.write(() => probe(db));
    },
    async close() {
      writer.flush();
      db.$client.close();
    },
  };
}
