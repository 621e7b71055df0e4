import type { Actor } from '../core/access.ts';
import { changesNothing } from '../core/change.ts';
import { Draft } from '../core/feedback/draft.ts';
import { feedbackId, feedbackNumber } from '../core/feedback/id.ts';
import { type Item, toFeedback } from '../core/feedback/item.ts';
import { markRead, newsSince } from '../core/feedback/news.ts';
import {
  cursorAt,
  type FeedbackPage,
  type FeedbackQuery,
  summarise,
  type Summary,
  type Wait,
} from '../core/feedback/queries.ts';
import type { Feedback } from '../core/feedback/schema.ts';
import { loadItem, reviseItem } from './items.ts';
import type { Service } from './service.ts';

/** The item, at once or when there is news of it. `signal` says that the reader hung up. */
export async function getFeedback(
  service: Service,
  actor: Actor,
  id: string,
  { wait, after }: Wait = {},
  signal?: AbortSignal,
): Promise<Feedback> {
  if (!wait) return handOver(service, actor, await loadItem(service, id, actor));

  let hasNews = after === undefined ? undefined : (item: Item) => item.version > after;
  // Apart from the wait, which would otherwise keep the item, of up to 2 MiB, in memory.
  const readIfNews = async (): Promise<Item | undefined> => {
    const item = await loadItem(service, id, actor);
    return (hasNews ??= newsSince(item, actor))(item) ? item : undefined;
  };
  const watch = service.waiters.watch(feedbackId(feedbackNumber(id)), wait, signal);
  try {
    let item = await readIfNews();
    while (!item && (await watch.next())) item = await readIfNews();
    item ??= await loadItem(service, id, actor);
    return signal?.aborted ? toFeedback(item) : await handOver(service, actor, item);
  } finally {
    watch.end();
  }
}

export async function listFeedback(
  service: Service,
  actor: Actor,
  query: FeedbackQuery,
): Promise<FeedbackPage> {
  const found = await service.store.feedback.list(
    { ...query, limit: query.limit + 1 },
    actor.scopes,
  );
  const page = found.slice(0, query.limit);
  const last = found.length > page.length ? page.at(-1) : undefined;
  return {
    items: await Promise.all(page.map((item) => handOver(service, actor, item))),
    nextCursor: last && cursorAt({ priority: last.priority, number: feedbackNumber(last.id) }),
  };
}

export async function summariseFeedback({ store }: Service, actor: Actor): Promise<Summary> {
  return summarise(await store.feedback.openCounts(actor.scopes));
}

/** Every item leaves through here, so that its card can say whether the agent has the answer. */
export async function handOver(service: Service, actor: Actor, item: Item): Promise<Feedback> {
  const trial = new Draft(item, service.clock());
  markRead(trial, actor);
  if (changesNothing(trial.finish().change)) return toFeedback(item);
  try {
    return toFeedback(await reviseItem(service, item.id, (draft) => markRead(draft, actor)));
  } catch (err) {
    // An answer that is safely stored must reach its agent even while nothing can be written.
    service.log.warn({ err, item: item.id }, 'Could not record that the agent has read an item.');
    return toFeedback(item);
  }
}
