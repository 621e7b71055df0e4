import { isFirstPost, type Job, type JobQueue } from '../core/jobs.ts';

/** In a flood of first posts, the reminders and notes of that priority still get one turn in this many. */
const FOLLOW_UP_TURN = 10;

/** Chooses a lane's next job: the most urgent rank, and within it each owner in turn. */
export class Turns {
  readonly #lastOwners = new Map<number, string>();
  #firstPostsInARow = 0;

  constructor(
    private readonly queue: JobQueue,
    private readonly lane: string,
  ) {}

  async next(now: number): Promise<Job | undefined> {
    const head = await this.queue.next(this.lane, now);
    if (!head) return undefined;
    const givesWay = isFirstPost(head.rank) && this.#firstPostsInARow >= FOLLOW_UP_TURN;
    const followUp = givesWay ? await this.#nextIn(head.rank + 1, now) : undefined;
    const job = followUp ?? (await this.#nextIn(head.rank, now)) ?? head;
    this.#lastOwners.set(job.rank, job.owner);
    this.#firstPostsInARow = isFirstPost(job.rank) && !givesWay ? this.#firstPostsInARow + 1 : 0;
    return job;
  }

  /** The job of the owner after the last one served, or else of the first owner. */
  async #nextIn(rank: number, now: number): Promise<Job | undefined> {
    for (const owner of [this.#lastOwners.get(rank) ?? '', '']) {
      const job = await this.queue.next(this.lane, now, { rank, owner });
      if (job?.rank === rank) return job;
    }
    return undefined;
  }
}
