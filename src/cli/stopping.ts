import { SECOND } from '../core/time.ts';
import type { Logger } from '../service/log.ts';

/** Longer than one call to Slack may take, and shorter than the ten seconds that Docker gives. */
const GRACE = 8.5 * SECOND;

/** Resolves at SIGTERM or SIGINT. From then on the process ends in time, whatever hangs. */
export async function toldToStop(log: Logger): Promise<void> {
  // The listeners stay, since a terminal and a parent process often both pass a signal on.
  const signal = await new Promise((resolve) => {
    process.on('SIGTERM', resolve).on('SIGINT', resolve);
  });
  log.info({ signal }, 'Stopping.');
  setTimeout(() => {
    // All that was accepted is on disk, and a job that is cut off runs again as after a crash.
    log.warn('Exiting without waiting longer for what is still in flight.');
    process.exit();
  }, GRACE).unref();
}

/** Aborts when the command is interrupted, so that it can tidy up. A second Ctrl-C ends it at once. */
export function interruption(): AbortController {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => stop.abort());
  return stop;
}
