import { join } from 'node:path';
import { readSettings } from '../src/config/settings.ts';
import type { Actor } from '../src/core/access.ts';
import { feedbackQuerySchema } from '../src/core/feedback/queries.ts';
import { parseInput } from '../src/core/input/parse.ts';
import { createLogger } from '../src/service/log.ts';
import { listFeedback, summariseFeedback } from '../src/service/read.ts';
import { createService, type Service } from '../src/service/service.ts';
import { Sweep } from '../src/service/sweep.ts';
import { openStore } from '../src/store/open.ts';
import { COMMON_WORD, OPEN, RARE_WORD, writeHistory } from './history.ts';
import { median, report } from './report.ts';
import { inScratchFolder } from './servers.ts';

const LARGE = 1_000_000;
const SMALL = 100_000;
const ROUNDS = 101;
const READER: Actor = { kind: 'key', id: 'reader', role: 'human', via: 'api' };
const STILL_OPEN = 'status=pending,acknowledged';

type Task = (service: Service) => Promise<void>;

const TASKS: Record<string, Task> = {
  list: listing(''),
  'list, from an old cursor': listing('cursor=low.500'),
  'open, by priority': listing(`${STILL_OPEN}&sort=priority`),
  'resolved, by priority': listing('status=resolved&sort=priority'),
  'dismissed blockers': listing('status=dismissed&type=blocker'),
  'open in one workflow': listing(`${STILL_OPEN}&workflowId=flow-7`),
  'a filter that nothing meets': listing('type=idea&priority=critical', 0),
  'a rare word': listing(`q=${RARE_WORD}`, 20),
  'a common word': listing(`q=${COMMON_WORD}`),
  'a common word, open': listing(`q=${COMMON_WORD}&${STILL_OPEN}&sort=priority`),
  'a common word, one workflow': listing(`q=${COMMON_WORD}&workflowId=flow-7`),
  'a rare and a common word': listing(`q=${COMMON_WORD} ${RARE_WORD}`, 20),
  summary: async (service) => expectCount((await summariseFeedback(service, READER)).open, OPEN),
  'an idle sweep': (service) => new Sweep(service).runOnce(),
};

/** Reads on a long history, beside the same on a tenth of it. No HTTP is in the way to even them out. */
export function scale(): Promise<void> {
  return inScratchFolder(async (folder) => {
    console.log('Writing the histories takes a few minutes, and 3 GB of the temporary folder.');
    const large = await serviceWith(LARGE, folder);
    const small = await serviceWith(SMALL, folder);
    const comparisons = [];
    for (const [name, task] of Object.entries(TASKS)) {
      const ours: number[] = [];
      const baseline: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        ours.push(await time(task, large));
        baseline.push(await time(task, small));
      }
      comparisons.push({ name, ours: median(ours), baseline: median(baseline) });
    }
    report(['median ms', '1,000,000 items', '100,000'], comparisons, { atMost: 2 });
    await Promise.all([large.store.close(), small.store.close()]);
  });
}

async function serviceWith(items: number, folder: string): Promise<Service> {
  const service = createService({
    ...readSettings({}),
    store: await openStore(join(folder, `${items}.db`)),
    clock: Date.now,
    log: createLogger(process.stderr),
    outlet: 'slack',
    membersOf: async () => [],
  });
  await writeHistory(service, items);
  // The first search finishes the indexing.
  await listing(`q=${COMMON_WORD}`)(service);
  return service;
}

function listing(search: string, expected = 50): Task {
  const query = parseInput(feedbackQuerySchema, Object.fromEntries(new URLSearchParams(search)));
  return async (service) =>
    expectCount((await listFeedback(service, READER, query)).items.length, expected);
}

function expectCount(found: number, expected: number): void {
  if (found !== expected) throw new Error(`Found ${found} items, and not ${expected}.`);
}

async function time(task: Task, service: Service): Promise<number> {
  const began = performance.now();
  await task(service);
  return performance.now() - began;
}
