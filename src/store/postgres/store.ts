import type { Change } from '../../core/change.ts';
import type { CommitNotice, Store } from '../port.ts';
import { noticeOf } from '../rows.ts';
import { findRequest } from './changes.ts';
import { databaseClock } from './clock.ts';
import { Committer } from './committer.ts';
import { connect, dbOn } from './connection.ts';
import { keyStore, signInStore } from './credentials.ts';
import { eventReader } from './events.ts';
import { factStore, probe } from './facts.ts';
import { explained } from './failures.ts';
import { feedbackReader } from './feedback.ts';
import { Follower } from './follower.ts';
import { jobQueue } from './jobs.ts';
import { recordReader } from './records.ts';
import { takeSeat } from './seat.ts';
import { statsReader } from './stats.ts';

export async function postgresStore(url: string): Promise<Store> {
  const pool = await connect(url);
  const db = dbOn(pool);
  const committer = new Committer(pool);
  const events = explained(eventReader(db));
  const clock = await databaseClock(db);
  const listeners: ((notice: CommitNotice) => void)[] = [];
  const tell = (notice: CommitNotice): void => listeners.forEach((listener) => listener(notice));
  let follower: Follower | undefined;

  return {
    ...explained({
      async commit(change: Change) {
        const applied = await committer.commit(change);
        if (applied) tell(noticeOf(change));
        return applied;
      },
      check: () => probe(db),
    }),
    onCommit: (listener) => void listeners.push(listener),
    now: clock.now,
    feedback: explained(feedbackReader(db)),
    records: explained(recordReader(db)),
    events,
    requests: explained({ find: (owner, key) => findRequest(db, owner, key) }),
    jobs: explained(jobQueue(db)),
    keys: explained(keyStore(db)),
    signIns: explained(signInStore(db)),
    stats: explained(statsReader(db)),
    facts: explained(factStore(db)),
    async takeSeat() {
      follower ??= new Follower(url, events, await events.lastId(), tell);
      return explained(takeSeat(db));
    },
    // Old versions of rows stay in PostgreSQL's files until it vacuums them, which is its to do.
    scrub: async () => {},
    async close() {
      clock.stop();
      await Promise.all([follower?.close(), committer.idle()]);
      await pool.end();
    },
  };
}
