import type { run as eager } from './run.ts';

/** Runs a task or a pipeline, given as a file's name or as what the file would hold. */
export const run: typeof eager = async (given, options) => {
  // Loaded on first use, so that a program that only asks does not pay for the runner.
  return (await import('./run.ts')).run(given, options);
};
