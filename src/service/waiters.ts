import type { CommitNotice } from '../store/port.ts';

/** The topic that hears of every event. Others are an item's id, or a workflow's topic. */
export const EVERYTHING = '*';

export function workflowTopic(workflowId: string): string {
  return `workflow ${workflowId}`;
}

/** A subscription. Take it first and read after, so that nothing falls between the two. */
interface Watch {
  /** Resolves true once there was an event since the last call, or false when the watch is over. */
  next(): Promise<boolean>;
  end(): void;
}

export class Waiters {
  readonly #topics = new Map<string, Set<(woken: boolean) => void>>();
  #released = false;

  /** Watches `topic` for up to `span` milliseconds, or until `signal` says that nobody listens. */
  watch(topic: string, span: number, signal?: AbortSignal): Watch {
    let over = this.#released || signal?.aborted === true;
    let missed = false;
    let waiting: ((woken: boolean) => void) | undefined;

    const rouse = (woken: boolean): void => {
      if (!woken) over = true;
      else if (!waiting) missed = true;
      waiting?.(woken);
      waiting = undefined;
    };
    const stop = (): void => rouse(false);
    const timer = setTimeout(stop, span);
    signal?.addEventListener('abort', stop);
    const watchers = this.#topics.get(topic) ?? new Set();
    this.#topics.set(topic, watchers.add(rouse));

    return {
      next: () =>
        new Promise((resolve) => {
          if (missed || over) resolve(missed);
          else waiting = resolve;
          missed = false;
        }),
      end: () => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', stop);
        if (watchers.delete(rouse) && watchers.size === 0) this.#topics.delete(topic);
      },
    };
  }

  wake({ events }: CommitNotice): void {
    if (events.length === 0 || this.#topics.size === 0) return;
    const topics = events.flatMap((event) => [event.feedbackId, workflowTopic(event.workflowId)]);
    for (const topic of new Set([EVERYTHING, ...topics])) {
      if (topic) this.#topics.get(topic)?.forEach((rouse) => rouse(true));
    }
  }

  /** Ends every wait, now and from now on, so that clients ask again elsewhere. */
  release(): void {
    this.#released = true;
    for (const watchers of this.#topics.values()) watchers.forEach((rouse) => rouse(false));
  }

  get count(): number {
    return [...this.#topics.values()].reduce((sum, watchers) => sum + watchers.size, 0);
  }

  get released(): boolean {
    return this.#released;
  }
}
