import type { Actor } from '../src/core/access.ts';
import { type Change, combine } from '../src/core/change.ts';
import { completeAsk, createItem } from '../src/core/feedback/create.ts';
import { cardPosted } from '../src/core/feedback/delivery.ts';
import { feedbackId } from '../src/core/feedback/id.ts';
import { respond } from '../src/core/feedback/respond.ts';
import { dismiss } from '../src/core/feedback/close.ts';
import type { FeedbackType } from '../src/core/feedback/schema.ts';
import { DAY } from '../src/core/time.ts';
import type { Service } from '../src/service/service.ts';
import { PROSE } from './question.ts';

export const OPEN = 10_000;
/** In twenty items, however many there are. */
export const RARE_WORD = 'zeppelin';
/** In every item. */
export const COMMON_WORD = 'importer';

const WORKFLOWS = 100;
const BATCH = 2000;
const SPAN = 365 * DAY;
const TYPES: FeedbackType[] = [
  'question',
  'question',
  'clarification',
  'idea',
  'review',
  'blocker',
  'question',
];
const AGENT: Actor = { kind: 'key', id: 'builder', role: 'agent', via: 'api' };
const PERSON: Actor = { kind: 'slack', id: 'U0LEAD', role: 'human', via: 'slack' };

/**
 * Stores a year's items, made by the service's own rules. The open ones are spread evenly through it,
 * which is the worst case: a query cannot find them by looking at recent items.
 */
export async function writeHistory(service: Service, total: number): Promise<void> {
  for (let first = 1; first <= total; first += BATCH) {
    const changes = Array.from({ length: BATCH }, (_, index) =>
      lifeOf(first + index, total, service),
    );
    if (!(await service.store.commit({ items: combine(changes).items })))
      throw new Error('The database was not empty.');
  }
}

function lifeOf(number: number, total: number, { policy, clock }: Service): Change {
  const now = clock() - Math.round(SPAN * (1 - number / total));
  const subject = number % (total / 20) === 7 ? RARE_WORD : `case ${number}`;
  const request = {
    content: `Which queue for ${subject}? ${PROSE.slice(0, 200)}`,
    type: TYPES[number % TYPES.length],
    // In runs, so that every workflow has its share of the open items.
    workflowId: `flow-${Math.floor(number / 1000) % WORKFLOWS}`,
  };
  const draft = createItem(completeAsk(request, AGENT, policy), {
    id: feedbackId(number),
    actor: AGENT,
    fingerprint: `history ${number}`,
    outlet: 'slack',
    policy,
    workflow: { stageIndex: 0 },
    now,
  });
  const card = { channel: 'C0AGENTS', ts: `${number}.000100`, url: 'https://example.com/card' };
  cardPosted(draft, { ...card, from: draft.item, found: false });

  const staysOpen = number % (total / OPEN) === 0;
  if (staysOpen) draft.track({ remindAt: draft.item.blocking ? clock() + DAY : undefined });
  else if (number % 13 === 0) dismiss(draft, PERSON, {});
  else respond(draft, PERSON, { content: 'Use the database.' }, now + (number % 3600) * 1000);
  return draft.finish().change;
}
