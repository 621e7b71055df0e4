import { useSignal } from '@preact/signals';
import { announce } from './stream.ts';

export interface Action {
  busy: boolean;
  error?: Error;
  /** Does nothing while an earlier run is under way, so a double click sends once. */
  run: (work: () => Promise<unknown>) => void;
}

/** Something that a person does, and how it is going. */
export function useAction(): Action {
  const state = useSignal<Omit<Action, 'run'>>({ busy: false });

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (state.value.busy) return;
    state.value = { busy: true };
    state.value = await work().then(
      () => ({ busy: false }),
      (error: Error) => ({ busy: false, error }),
    );
    // The stream may be down, and a refusal often means that the page is behind.
    announce();
  }

  return { ...state.value, run: (work) => void run(work) };
}
