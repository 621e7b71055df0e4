import { type Actor, canSee } from '../core/access.ts';
import { combine } from '../core/change.ts';
import { Refusal } from '../core/errors.ts';
import { Draft } from '../core/feedback/draft.ts';
import { feedbackNumber } from '../core/feedback/id.ts';
import type { Item } from '../core/feedback/item.ts';
import type { FeedbackQuery } from '../core/feedback/queries.ts';
import { settleReview } from '../core/workflow/artifact.ts';
import { loadArtifact, loadHolders } from './records.ts';
import type { Service } from './service.ts';
import { type Decision, transact } from './transact.ts';

type Rule = (draft: Draft) => void;

/** Given an actor, an item outside its scope does not exist. */
export async function loadItem({ store }: Service, id: string, actor?: Actor): Promise<Item> {
  const item = await store.feedback.get(id);
  if (item && (!actor || canSee(actor, item.workflowId))) return item;
  throw new Refusal('not_found', `There is no item ${id.slice(0, 40)}. Ids look like FB-012.`);
}

/** The rule's change, together with what the end of a review means for the artifact. */
export async function decideOn(
  service: Service,
  item: Item,
  rule: Rule,
): Promise<Decision<{ item: Item }>> {
  const draft = new Draft(item, service.clock());
  rule(draft);
  if (!item.artifact || draft.item.outcome === item.outcome) return draft.finish();

  const { artifact } = await loadArtifact(service, item.workflowId, item.artifact.name);
  const holders =
    draft.item.outcome === 'approved' ? await loadHolders(service, item.workflowId) : [];
  const settled = settleReview(draft, artifact, holders);
  const result = draft.finish();
  return { item: result.item, change: combine([result.change, settled]) };
}

/** Applies a rule to the item's latest state, on the service's own account. */
export async function reviseItem(service: Service, id: string, rule: Rule): Promise<Item> {
  const { item } = await transact(service, async () =>
    decideOn(service, await loadItem(service, id), rule),
  );
  return item;
}

/** Applies a rule to every item that matches, a page at a time. */
export async function reviseEach(
  service: Service,
  filter: Partial<FeedbackQuery>,
  rule: Rule,
): Promise<void> {
  for await (const page of pagesOf(service, filter)) {
    await Promise.all(page.map(({ id }) => reviseItem(service, id, rule)));
  }
}

export async function* pagesOf(
  { store }: Service,
  filter: Partial<FeedbackQuery>,
): AsyncGenerator<Item[]> {
  let cursor: FeedbackQuery['cursor'];
  for (;;) {
    const page = await store.feedback.list({ limit: 200, ...filter, cursor }, undefined);
    const last = page.at(-1);
    if (!last) return;
    yield page;
    cursor = { priority: last.priority, number: feedbackNumber(last.id) };
  }
}
