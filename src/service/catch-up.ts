import { OPEN_STATUSES } from '../core/feedback/schema.ts';
import { jobFor, LAST_RANK } from '../core/jobs.ts';
import { DAY, SECOND } from '../core/time.ts';
import { reviseEach, reviseItem } from './items.ts';
import type { Service } from './service.ts';

/** How long an item's reminders and deadline wait for its thread, which may hold the answer. */
const GRACE = 30 * SECOND;
const RECENTLY_CLOSED = 50;

/** Queues a reading of each thread in which a reply may have gone unheard. */
export async function rereadThreads(service: Service): Promise<void> {
  const { store, clock } = service;
  await reviseEach(service, { status: [...OPEN_STATUSES], delivery: ['posted'] }, (draft) => {
    const { id: feedbackId, tracking } = draft.item;
    draft
      .track({ rereadBy: tracking.rereadBy ?? draft.now + GRACE })
      .queue({ kind: 'read-thread', feedbackId });
  });

  const closed = await store.feedback.list(
    { status: ['resolved', 'dismissed'], delivery: ['posted'], limit: RECENTLY_CLOSED },
    undefined,
  );
  const jobs = closed
    .filter(({ updatedAt }) => clock() - Date.parse(updatedAt) < DAY)
    .map((item) => ({
      ...jobFor(item, { kind: 'read-thread', feedbackId: item.id }),
      rank: LAST_RANK,
    }));
  if (jobs.length > 0) await store.commit({ jobs });
}

export async function threadWasRead(service: Service, id: string): Promise<void> {
  await reviseItem(service, id, (draft) => {
    if (draft.item.tracking.rereadBy) draft.track({ rereadBy: undefined });
  });
}
