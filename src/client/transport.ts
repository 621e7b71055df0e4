import { backoff, SECOND } from '../core/time.ts';
import { type Duration, milliseconds } from './duration.ts';
import { errorFrom, HandraiseError, isTransient, unreachable } from './errors.ts';
import type { Settings } from './settings.ts';
import { sleep, TimeLimit } from './timers.ts';

export interface ReadOptions {
  signal?: AbortSignal;
}

export interface WriteOptions extends ReadOptions {
  /** Default: a new one for each call, which its retries share. */
  idempotencyKey?: string;
}

type Value = string | number | boolean;
type Query = { wait?: Duration } & Record<string, Value | readonly Value[] | undefined>;

export interface Call extends WriteOptions {
  query?: Query;
  body?: object;
  /** Whether to go on trying after this failure, even when `retryFor` has passed. */
  outlasts?: (error: HandraiseError) => boolean;
  /** Once this aborts there is no further attempt, and the last failure is thrown. */
  retryUntil?: AbortSignal;
}

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

const LONGEST_PAUSE = 5 * SECOND;

/** A path whose ids are encoded, so that `acme/api#12` stays one segment. */
export function path(parts: TemplateStringsArray, ...ids: (string | number)[]): string {
  return String.raw(parts, ...ids.map(encodeURIComponent));
}

/** How every resource reaches the service. Each write has an idempotency key, so any request can be retried. */
export class Transport {
  constructor(readonly settings: Settings) {}

  async request<Result>(method: Method, route: string, call: Call = {}): Promise<Result> {
    const headers = new Headers(this.settings.headers);
    const key = method === 'GET' ? undefined : keyForHeader(call);
    if (key) headers.set('idempotency-key', key);
    if (call.body !== undefined) headers.set('content-type', 'application/json');
    const init = { method, headers, body: JSON.stringify(call.body) };
    const patience = this.settings.requestTimeout + milliseconds(call.query?.wait ?? 0, 'wait');
    const giveUpAt = Date.now() + this.settings.retryFor;

    for (let failures = 1; ; failures++) {
      const limit = new TimeLimit(patience, call.signal);
      try {
        const response = await this.open(route, call.query, { ...init, signal: limit.signal });
        return (await this.#jsonOf(response)) as Result;
      } catch (error) {
        call.signal?.throwIfAborted();
        if (!isTransient(error)) throw error;
        const pause = pauseAfter(error, failures);
        if (Date.now() + pause > giveUpAt && !call.outlasts?.(error)) throw error;
        this.settings.onRetry?.(error);
        await sleep(pause, call.retryUntil ?? call.signal).catch(() => {
          call.signal?.throwIfAborted();
          throw error;
        });
      } finally {
        limit.end();
      }
    }
  }

  /** One attempt. It resolves with a successful response whose body is still to be read. */
  async open(route: string, query: Query = {}, init: RequestInit): Promise<Response> {
    const { url, fetch: send = fetch } = this.settings;
    // A URL drops such a segment, and the request would go to another route.
    if (/\/\.{0,2}(\/|$)/.test(route)) {
      throw new HandraiseError('invalid', 'An id is empty, or is "." or "..". Give a real one.');
    }
    // A followed redirect can turn a POST into a GET, which would look like success.
    const response = await this.reaching(
      send(url + route + searchOf(query), { ...init, redirect: 'manual' }),
    );
    if (!response.ok) throw errorFrom(response, await this.#jsonOf(response), url);
    return response;
  }

  /** Names the service in a failure of the network. */
  async reaching<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await work;
    } catch (cause) {
      throw unreachable(this.settings.url, cause);
    }
  }

  async #jsonOf(response: Response): Promise<unknown> {
    const text = await this.reaching(response.text());
    try {
      return JSON.parse(text);
    } catch {
      throw errorFrom(response, text, this.settings.url);
    }
  }
}

export function pauseAfter({ retryAfter = 0 }: HandraiseError, failures: number): number {
  // The first retry comes within a quarter of a second: most often a kept connection had closed.
  return retryAfter * SECOND + backoff(failures - 2, LONGEST_PAUSE);
}

function searchOf(query: Query): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value));
  }
  return search.size > 0 ? `?${search.toString()}` : '';
}

function keyForHeader({ idempotencyKey, body }: Call): string | undefined {
  // A header cannot carry every character.
  if (idempotencyKey) return idempotencyKey.replace(/[^ -~]+/gu, encodeURIComponent);
  if (body && 'idempotencyKey' in body && body.idempotencyKey) return undefined;
  // `randomUUID` is missing from a page that is served over plain HTTP.
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
