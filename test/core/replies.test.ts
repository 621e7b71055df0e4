import { describe, expect, test } from 'vitest';
import { dismiss } from '../../src/core/feedback/close.ts';
import type { Item } from '../../src/core/feedback/item.ts';
import { answerWithReply, applyReply } from '../../src/core/feedback/replies.ts';
import { created, LEAD, NOW, POLICY, revised } from '../support/items.ts';

const TS = `${NOW / 1000}.000100`;

const options = ['Redis', 'Postgres', 'Salt and pepper'];

function replyTo(item: Item, content: string, aside = false) {
  return revised(item, (draft) => applyReply(draft, LEAD, { ts: TS, content, aside }, POLICY));
}

/** What became of a reply, in a few words. */
function reading(fields: object, content: string, aside = false) {
  const { item, change } = replyTo(created({ options, ...fields }).item, content, aside);
  const picked = item.response?.selectedOption ?? item.response?.selectedOptions?.join(' + ');
  if (item.response) return picked ? `picks ${picked}` : `answers ${item.response.content}`;
  expect(item.notes).toMatchObject([{ content, author: LEAD.id, fromAgent: false }]);
  const offered = change.jobs?.some(({ work }) => work.kind === 'offer-answer');
  return ['note', item.claimedUntil && 'claim', offered && 'offer'].filter(Boolean).join(', ');
}

describe.each(['question', 'idea', 'clarification', 'blocker', 'review'])('on a %s', (type) => {
  const forTalking = type === 'blocker' || type === 'review';

  test.for([
    ['Redis', 'picks Redis'],
    [' redis. ', 'picks Redis'],
    ['**Postgres**', 'picks Postgres'],
    ['`Postgres`', 'picks Postgres'],
    ['2', 'picks Postgres'],
    ['#2', 'picks Postgres'],
    ['Option 2.', 'picks Postgres'],
    ['answer: 1', 'picks Redis'],
    ['answer: use the old one', 'answers use the old one'],
    ['Answer:\nuse the old one', 'answers use the old one'],
    ['**Answer:** use the old one', 'answers use the old one'],
    ['answer: **never** on Friday', 'answers **never** on Friday'],
    ['answer: hold on', 'answers hold on'],
  ])('%j %s', ([content, expected]) => {
    expect(reading({ type }, content!)).toBe(expected);
  });

  test.for([
    'looking',
    'Looking...',
    'On it! 👀',
    'I’m on it',
    '👀',
    'looking, one sec',
    'Redis?',
    'which version？',
    'are you sure?! 🤔',
    'answer:',
  ])('%j is only a note', (content) => {
    expect(reading({ type }, content)).toBe(forTalking ? 'note, claim' : 'note');
  });

  test('a reply that opens by mentioning someone else is only a note', () => {
    expect(reading({ type }, '@Dev use Redis', true)).toBe(forTalking ? 'note, claim' : 'note');
  });

  test.for(['Redis, I think', 'looking good, ship it', 'Why not? Ship it.', '0', '4', '1, 2'])(
    `%j is ${forTalking ? 'a note that can be sent as the answer' : 'the answer'}`,
    (content) => {
      const expected = forTalking ? 'note, claim, offer' : `answers ${content}`;
      expect(reading({ type }, content)).toBe(expected);
    },
  );
});

test.for([
  [{ multiSelect: true }, '3 1', 'picks Redis + Salt and pepper'],
  [{ multiSelect: true }, 'postgres and redis', 'picks Redis + Postgres'],
  [{ multiSelect: true }, 'salt and pepper', 'picks Salt and pepper'],
  [{ multiSelect: true }, '1, 9', 'answers 1, 9'],
  [{ options: ['2', '4', '8'] }, '2', 'picks 2'],
  [{ options: ['2', '4', '8'] }, '3', 'answers 3'],
  [{ options: ['main', 'Main'] }, 'Main', 'picks Main'],
  [{ options: ['main', 'Main'] }, 'MAIN', 'answers MAIN'],
  [{ options: ['cafe\u0301'] }, 'café', 'picks cafe\u0301'],
  [{ options: undefined }, '1', 'answers 1'],
  [{}, 'answer: why not?', 'note, offer'],
] as const)('with %j, %j %s', ([fields, content, expected]) => {
  expect(reading(fields, content)).toBe(expected);
});

test('after a dismissal, even an option is a note', () => {
  const { item } = revised(created({ options }).item, (draft) => dismiss(draft, LEAD, {}));
  expect(replyTo(item, 'Redis').item).toMatchObject({
    status: 'dismissed',
    notes: [{ content: 'Redis' }],
  });
});

test('a note that is sent as the answer loses its prefix', () => {
  const { item } = replyTo(created({}).item, 'answer: why not?');
  const sent = revised(item, (draft) => answerWithReply(draft, LEAD, TS));
  expect(sent.item.response?.content).toBe('why not?');
});
