import { setTimeout } from 'node:timers/promises';
import type { Settings } from '../../config/settings.ts';
import { SECOND } from '../../core/time.ts';
import { startServer } from '../../server.ts';
import { createKey, revokeKeys } from '../../service/keys.ts';
import { createLogger } from '../../service/log.ts';
import type { Store } from '../../store/port.ts';
import { withStore } from '../database.ts';
import { addressOf, examineService } from './running.ts';
import { DOCTOR } from './test-cards.ts';

export interface Running {
  url: string;
  key?: string;
}

type Work = (url: string, key: string) => Promise<void>;

/**
 * Lends `work` a service and a key. Slack hands each click to any one socket, so a service that
 * runs is never given a rival. One that is started here has the real database, and loses none.
 */
export function withService(
  settings: Settings,
  running: Running | undefined,
  work: Work,
): Promise<void> {
  if (running?.key) return work(running.url, running.key);
  return withStore(async (store) => {
    const keeper = { store, clock: Date.now };
    const key = await createKey(keeper, { name: DOCTOR, role: 'agent', scopes: [DOCTOR] });
    try {
      if (running) await work(running.url, key);
      else await withOwnService(settings, store, (url) => work(url, key));
    } finally {
      await revokeKeys(keeper, key);
    }
  });
}

async function withOwnService(
  settings: Settings,
  store: Store,
  work: (url: string) => Promise<void>,
): Promise<void> {
  const log = createLogger(process.stderr, 'error');
  const server = await startServer({ settings, store, log });
  const url = addressOf({ ...settings, port: Number(new URL(server.url).port || 80) });
  console.log('\nNo service is running, so the doctor runs one until it is done.');
  try {
    await briefly(async () => (await examineService(url))?.verdict === 'ok');
    await work(url);
  } finally {
    // Cards that were just withdrawn would otherwise keep their buttons until the next start.
    await briefly(async () => !(await store.jobs.lanes()).includes('update'));
    await server.close();
  }
}

async function briefly(isDone: () => Promise<boolean>): Promise<void> {
  const end = Date.now() + 20 * SECOND;
  while (!(await isDone()) && Date.now() < end) await setTimeout(SECOND / 5);
}
