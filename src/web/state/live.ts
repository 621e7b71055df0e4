import { useEffect, useState } from 'preact/hooks';
import { sleep } from '../../client/timers.ts';
import type { LogEvent } from '../../core/events.ts';
import { onChange } from './stream.ts';

interface Loaded<Data> {
  /** The last that was loaded. It stays through a reload, and through a failure. */
  data?: Data;
  error?: Error;
}

const SHORTEST_REST = 150;
/** In a flood of events, a view rests this many times as long as it took to load. */
const REST_FACTOR = 4;

/** Loads data, and loads it again after each event that `concerns` it. */
export function useLive<Data>(
  load: (signal: AbortSignal) => Promise<Data>,
  inputs: unknown[],
  concerns: (event: LogEvent) => boolean = () => true,
): Loaded<Data> {
  const [loaded, setLoaded] = useState<Loaded<Data>>({});

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let stale = false;
    let loading = false;

    async function refresh(): Promise<void> {
      stale = true;
      if (loading) return;
      loading = true;
      while (stale && !signal.aborted) {
        stale = false;
        const startedAt = performance.now();
        const result = await load(signal).then(
          (data) => ({ data, error: undefined }),
          (error: Error) => ({ error }),
        );
        if (!signal.aborted) setLoaded((last) => ({ ...last, ...result }));
        const took = result.error ? 0 : performance.now() - startedAt;
        await sleep(Math.max(SHORTEST_REST, took * REST_FACTOR));
      }
      loading = false;
    }

    const stop = onChange((event) => {
      if (!event || concerns(event)) void refresh();
    });
    void refresh();
    return () => {
      stop();
      controller.abort();
    };
  }, inputs);

  return loaded;
}

/** Loads what does not change, such as a part of the program. */
export function useOnce<Data>(load: () => Promise<Data>, inputs: unknown[]): Loaded<Data> {
  const [loaded, setLoaded] = useState<Loaded<Data>>({});
  useEffect(() => {
    let wanted = true;
    setLoaded({});
    load().then(
      (data) => wanted && setLoaded({ data }),
      (error: Error) => wanted && setLoaded({ error }),
    );
    return () => (wanted = false);
  }, inputs);
  return loaded;
}
