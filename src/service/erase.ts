import type { Actor } from '../core/access.ts';
import { type Change, combine } from '../core/change.ts';
import { Draft } from '../core/feedback/draft.ts';
import { entomb, erase, ERASED } from '../core/feedback/erase.ts';
import { type Item, toFeedback } from '../core/feedback/item.ts';
import type { Feedback } from '../core/feedback/schema.ts';
import { nextRevision } from '../core/records.ts';
import { iso } from '../core/time.ts';
import { versionKey } from '../core/workflow/artifact.ts';
import { decideOn, loadItem } from './items.ts';
import type { Service } from './service.ts';
import { transact } from './transact.ts';

/** Small enough that no request waits behind one. */
const BATCH = 50;
const BATCHES_IN_A_SWEEP = 20;

/** Resolves once the text is out of the database's tables and files. Slack follows, through jobs. */
export async function eraseFeedback(service: Service, actor: Actor, id: string): Promise<Feedback> {
  const { item } = await transact(service, async () => {
    const before = await loadItem(service, id, actor);
    const { item, change } = await decideOn(service, before, (draft) => erase(draft, actor));
    return { item, change: combine([change, await eraseVersions(service, before)]) };
  });
  await service.store.scrub();
  return toFeedback(item);
}

/** Erases items that have been closed for longer than the operator keeps them. */
export async function applyRetention(service: Service): Promise<void> {
  const { store, clock, policy } = service;
  if (policy.retention === undefined) return;
  const closedBy = clock() - policy.retention;
  for (let batch = 0; batch < BATCHES_IN_A_SWEEP; batch++) {
    const { count } = await transact(service, async () => {
      const drafts = (await store.feedback.retained(closedBy, BATCH)).map(
        (item) => new Draft(item, clock()),
      );
      for (const draft of drafts) entomb(draft);
      return {
        count: drafts.length,
        change: combine(drafts.map((draft) => draft.finish().change)),
      };
    });
    if (count < BATCH) return;
  }
}

/** The versions of its artifact that are this item's own text: the draft, and a person's edit of it. */
async function eraseVersions(
  { store, clock }: Service,
  { workflowId, artifact, tracking }: Item,
): Promise<Change> {
  if (!artifact || tracking.erasedOnRequest) return {};
  const versions = [artifact.version, tracking.editedVersion].filter(
    (version) => version !== undefined,
  );
  const stored = await Promise.all(
    versions.map((version) =>
      store.records.get(versionKey({ workflowId, name: artifact.name }, version)),
    ),
  );
  return {
    records: stored
      .filter((record) => record !== undefined)
      .map((record) => nextRevision(record, { content: ERASED, erasedAt: iso(clock()) })),
  };
}
