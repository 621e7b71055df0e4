import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesPattern } from '../../src/core/access.ts';
import { combine } from '../../src/core/change.ts';
import { acknowledge } from '../../src/core/feedback/claim.ts';
import { dismiss } from '../../src/core/feedback/close.ts';
import { deliveryTroubled } from '../../src/core/feedback/delivery.ts';
import type { Draft } from '../../src/core/feedback/draft.ts';
import { feedbackNumber } from '../../src/core/feedback/id.ts';
import type { Item } from '../../src/core/feedback/item.ts';
import type { FeedbackQuery } from '../../src/core/feedback/queries.ts';
import { respond } from '../../src/core/feedback/respond.ts';
import { DELIVERY_STATES, PRIORITIES, STATUSES, TYPES } from '../../src/core/feedback/schema.ts';
import type { Store } from '../../src/store/port.ts';
import { created, LEAD, POLICY, revised } from '../support/items.ts';

const WORDS = ['amber', 'birch', 'cedar'];
const IDS = ['api', 'API', 'api/v2', 'web'];
const FATES = [
  (draft: Draft) => draft.set({ priority: 'high' }),
  (draft: Draft) => deliveryTroubled(draft, { message: 'No channel.', permanent: true }),
  (draft: Draft) => acknowledge(draft, LEAD, {}, POLICY),
  (draft: Draft) => respond(draft, LEAD, { content: 'cedar' }),
  (draft: Draft) => dismiss(draft, LEAD, {}),
];

const id = fc.constantFrom(...IDS);
const some = <Value>(values: readonly Value[]) => fc.subarray([...values], { minLength: 1 });
const seldom = <Value>(value: fc.Arbitrary<Value>) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, value);

const request = fc.record({
  content: some(WORDS).map((words) => words.join(' ')),
  type: fc.constantFrom(...TYPES),
  priority: fc.constantFrom(...PRIORITIES),
  justification: fc.constant('It is urgent.'),
  workflowId: id,
  taskId: fc.option(id, { nil: undefined }),
  chainId: fc.option(id, { nil: undefined }),
});

const query = fc.record({
  status: seldom(some(STATUSES)),
  type: seldom(some(TYPES)),
  priority: seldom(some(PRIORITIES)),
  delivery: seldom(some(DELIVERY_STATES)),
  workflowId: seldom(id),
  taskId: seldom(id),
  chainId: seldom(id),
  q: seldom(some(WORDS).map((words) => words.join(' '))),
  sort: fc.constantFrom('newest', 'priority'),
  limit: fc.integer({ min: 3, max: 40 }),
});

function meets(item: Item, query: FeedbackQuery, scopes?: string[]) {
  const words = `${item.content} ${item.response?.content}`.split(' ');
  return [
    query.status?.includes(item.status),
    query.type?.includes(item.type),
    query.priority?.includes(item.priority),
    query.delivery?.includes(item.delivery.state),
    ...(['workflowId', 'taskId', 'chainId'] as const).map(
      (key) => query[key] && query[key] === item[key],
    ),
    query.q?.split(' ').every((word) => words.includes(word)),
    scopes?.some((scope) => matchesPattern(scope, item.workflowId)),
  ].every((met) => met !== false);
}

export function listConformance(emptyStore: () => Promise<Store>) {
  test('the pages of any query hold what filtering and sorting every item gives', async () => {
    const store = await emptyStore();
    const made = fc
      .sample(request, { seed: 1, numRuns: 120 })
      .map((fields, index) => created(fields, { number: index + 1 }));
    await store.commit(combine(made.map(({ change }) => change)));
    // So that the search index has to follow each item's change.
    await store.feedback.list({ q: 'amber', limit: 1 }, undefined);
    const changed = made.map(({ item }, index) => revised(item, FATES[index % 6] ?? (() => {})));
    await store.commit(combine(changed.map(({ change }) => change)));
    const newestFirst = changed.map(({ item }) => item).toReversed();

    const scopes = seldom(some(['api*', 'web', '*2']));
    const property = fc.asyncProperty(query, scopes, async (query, scopes) => {
      const urgency = (item: Item) =>
        query.sort === 'priority' ? PRIORITIES.indexOf(item.priority) : 0;
      const expected = newestFirst
        .filter((item) => meets(item, query, scopes))
        .toSorted((one, other) => urgency(other) - urgency(one));

      let cursor: FeedbackQuery['cursor'];
      for (let start = 0; start <= expected.length; start += query.limit) {
        const page = await store.feedback.list({ ...query, cursor }, scopes);
        const wanted = expected.slice(start, start + query.limit);
        expect(page.map((item) => item.id)).toEqual(wanted.map((item) => item.id));
        const last = page.at(-1);
        cursor = last && { priority: last.priority, number: feedbackNumber(last.id) };
      }
    });
    await fc.assert(property, { seed: 2, numRuns: 300, unbiased: true });
  });
}
