import { sql } from 'drizzle-orm';
import pg from 'pg';
import type { Change } from '../../core/change.ts';
import { SECOND } from '../../core/time.ts';
import type { CommitNotice, EventReader } from '../port.ts';
import { clientConfig, type Db } from './connection.ts';

const CHANNEL = 'handraise';
/** Behind the notifications, which are lost whenever the listening connection is. */
const POLL = 2 * SECOND;
const PAGE = 1000;
/** A notification holds 8,000 bytes. The worker's own poll finds any further lanes. */
const MOST_LANES = 10;

/** Inside a commit: tells every replica, as it goes through, that there is something to look at. */
export async function announce(db: Db, changes: Change[]): Promise<void> {
  const lanes = [...new Set(changes.flatMap(({ jobs = [] }) => jobs.map((job) => job.lane)))];
  if (lanes.length === 0 && !changes.some(({ events }) => events?.length)) return;
  const payload = lanes
    .filter((lane) => lane.length < 200)
    .slice(0, MOST_LANES)
    .join('\n');
  await db.execute(sql`select pg_notify(${CHANNEL}, ${payload})`);
}

/** Learns of every replica's commits by following the event log. */
export class Follower {
  readonly #poll = setInterval(() => void this.#tend(), POLL).unref();
  #client: pg.Client | undefined;
  #reading: Promise<void> | undefined;
  #behind = false;
  #closed = false;

  constructor(
    private readonly url: string,
    private readonly log: EventReader,
    private cursor: number,
    private readonly tell: (notice: CommitNotice) => void,
  ) {
    void this.#tend();
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#poll);
    await Promise.all([this.#client?.end(), this.#reading]);
  }

  async #tend(): Promise<void> {
    if (!this.#client) await this.#listen();
    this.#catchUp();
  }

  async #listen(): Promise<void> {
    const client = (this.#client = new pg.Client(clientConfig(this.url)));
    const drop = (): void => {
      if (this.#client === client) this.#client = undefined;
      void client.end();
    };
    client.on('error', drop).on('notification', ({ payload }) => {
      if (payload) this.tell({ events: [], lanes: payload.split('\n') });
      this.#catchUp();
    });
    await client
      .connect()
      .then(() => client.query(`listen ${CHANNEL}`))
      .catch(drop);
  }

  #catchUp(): void {
    this.#behind = true;
    // A read that fails leaves the cursor where it was, for the next poll.
    this.#reading ??= this.#read()
      .catch(() => {})
      .finally(() => (this.#reading = undefined));
  }

  async #read(): Promise<void> {
    while (this.#behind && !this.#closed) {
      this.#behind = false;
      const events = await this.log.list({ cursor: this.cursor, limit: PAGE }, undefined);
      this.cursor = events.at(-1)?.id ?? this.cursor;
      this.#behind ||= events.length === PAGE;
      if (events.length > 0) this.tell({ events, lanes: [] });
    }
  }
}
