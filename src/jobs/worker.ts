import type { Allowance } from '../core/allowance.ts';
import type { Courier, Job, JobHandlers, JobResult, Setback } from '../core/jobs.ts';
import { backoff, SECOND } from '../core/time.ts';
import type { Service } from '../service/service.ts';
import type { Leadership } from './leadership.ts';
import { allowanceFor } from './pacing.ts';
import { Turns } from './turns.ts';

/** A little longer than a call may take, so that after a crash the job is soon taken up again. */
const LEASE = 10 * SECOND;
const LONGEST_BACKOFF = 30 * SECOND;
/** Commits wake the worker. This is for backoffs that end, and for other processes' commits. */
const POLL = SECOND / 2;

interface Lane {
  name: string;
  allowance: Allowance;
  turns: Turns;
  running?: Promise<number>;
  wokenMeanwhile?: boolean;
  timer?: NodeJS.Timeout;
}

/** Runs jobs: the lanes side by side, and in each lane one at a time. */
export class Worker {
  readonly #lanes = new Map<string, Lane>();
  readonly #handlers: JobHandlers;
  #poll: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(
    private readonly service: Service,
    private readonly couriers: Courier[],
    private readonly leadership: Leadership,
  ) {
    this.#handlers = Object.assign({}, ...couriers.map((courier) => courier.handlers));
  }

  start(): void {
    this.service.store.onCommit(({ lanes }) => lanes.forEach((name) => this.#wake(name)));
    this.#poll = setInterval(() => {
      this.runOnce().catch((err) =>
        this.service.log.error({ err }, 'Could not read the job queue.'),
      );
    }, POLL);
  }

  /** Runs what is due and within its lane's pace. Returns how many jobs that was. */
  async runOnce(): Promise<number> {
    if (!this.leadership.isHeld) return 0;
    const names = await this.service.store.jobs.lanes();
    const counts = await Promise.all(names.map((name) => this.#drain(this.#lane(name))));
    return counts.reduce((sum, count) => sum + count, 0);
  }

  /** Takes no further job, and lets those in flight finish. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#poll);
    for (const lane of this.#lanes.values()) clearTimeout(lane.timer);
    await Promise.all([...this.#lanes.values()].map(async (lane) => lane.running));
  }

  #lane(name: string): Lane {
    const lane = this.#lanes.get(name) ?? {
      name,
      allowance: allowanceFor(name),
      turns: new Turns(this.service.store.jobs, name),
    };
    this.#lanes.set(name, lane);
    return lane;
  }

  #wake(name: string): void {
    const lane = this.#lane(name);
    if (!lane.timer) void this.#drain(lane);
  }

  #drain(lane: Lane): Promise<number> {
    if (lane.running) {
      lane.wokenMeanwhile = true;
      return Promise.resolve(0);
    }
    lane.running = this.#runWhileAllowed(lane)
      .catch((err) => {
        this.service.log.error({ err, lane: lane.name }, 'Could not update the job queue.');
        lane.allowance.pauseUntil(this.service.clock() + 5 * SECOND);
        return 0;
      })
      .finally(() => (lane.running = undefined));
    return lane.running;
  }

  async #runWhileAllowed(lane: Lane): Promise<number> {
    let count = 0;
    while (!this.#stopped && this.#isOpen(lane) && !this.#mustWait(lane)) {
      lane.wokenMeanwhile = false;
      const job = await lane.turns.next(this.service.clock());
      if (!job && !lane.wokenMeanwhile) break;
      if (job && (await this.#run(job, lane))) count++;
    }
    return count;
  }

  #isOpen({ name }: Lane): boolean {
    return this.leadership.isHeld && this.couriers.some((courier) => courier.isOpen(name));
  }

  #mustWait(lane: Lane): boolean {
    const wait = lane.allowance.waitAt(this.service.clock());
    if (wait > 0 && this.#poll) {
      lane.timer ??= setTimeout(() => {
        lane.timer = undefined;
        this.#wake(lane.name);
      }, wait);
    }
    return wait > 0;
  }

  async #run(job: Job, lane: Lane): Promise<boolean> {
    const { store, clock } = this.service;
    const began = clock();
    if (!(await store.jobs.claim(job, began, began + LEASE))) return false;
    const result = await this.#attempt(job);
    if (result !== 'skipped') lane.allowance.spend(began);
    if (typeof result === 'string') await store.jobs.finish(job);
    else await this.#postpone(job, lane, result, began);
    return true;
  }

  async #attempt(job: Job): Promise<JobResult> {
    const handler = this.#handlers[job.work.kind] as (job: Job) => Promise<JobResult>;
    try {
      return await handler(job);
    } catch (err) {
      this.service.log.error({ err, job: job.key }, 'A job failed, and will run again.');
      return { unsure: true };
    }
  }

  async #postpone(job: Job, lane: Lane, setback: Setback, began: number): Promise<void> {
    const failures = job.failures + (setback.pausesLane ? 0 : 1);
    const dueAt = this.service.clock() + (setback.retryAfter ?? backoff(failures, LONGEST_BACKOFF));
    if (setback.pausesLane) lane.allowance.pauseUntil(dueAt);
    const unsureSince = job.unsureSince ?? (setback.unsure ? began : undefined);
    await this.service.store.jobs.postpone(job, { failures, dueAt, unsureSince });
  }
}
