import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isOpen, type Item } from '../../src/core/feedback/item.ts';
import { STATUSES } from '../../src/core/feedback/schema.ts';
import { DAY } from '../../src/core/time.ts';
import { checkMessage, checkView, whoIsNotified } from '../../src/sandbox/index.ts';
import type { Message } from '../../src/slack/views/blocks.ts';
import { renderCard } from '../../src/slack/views/card.ts';
import { respondModal } from '../../src/slack/views/modal.ts';
import { renderReminder, renderSharedReminder } from '../../src/slack/views/reminder.ts';
import { renderNote } from '../../src/slack/views/thread.ts';
import { anyLife, statesOf } from '../support/arbitraries.ts';
import { NOW, ON_CALL } from '../support/items.ts';

function expectSound(what: string, message: Message, notified: string[]) {
  const sent = JSON.parse(JSON.stringify(message));
  expect([...checkMessage(sent, 'post'), ...checkMessage(sent, 'update')], what).toEqual([]);
  expect(whoIsNotified(sent), what).toEqual(notified);
}

function expectSoundViews(item: Item) {
  const pinged = isOpen(item) && item.priority === 'critical' ? [ON_CALL] : [];
  const note = item.notes.at(-1);
  for (const scale of [1, 0.25] as const) {
    expectSound('card', renderCard(item, item.tracking.mentions, scale).message, pinged);
    if (note) expectSound('note', renderNote(note, scale).message, []);
  }
  expect(checkView(JSON.stringify(respondModal(item, { channel: 'C1' }))), 'modal').toEqual([]);
  if (!isOpen(item)) return;
  expectSound('reminder', renderReminder(item, [ON_CALL], NOW + DAY), [ON_CALL]);
  expectSound('quiet reminder', renderReminder(item, [], NOW + DAY), []);
  expectSound('shared reminder', renderSharedReminder([item, item], [ON_CALL], false), [ON_CALL]);
}

test('any item, in any status, renders to what Slack accepts, and notifies only on-call', () => {
  const reached = new Set<string>();

  fc.assert(
    fc.property(anyLife, (life) => {
      const states = statesOf(life);
      fc.pre(states.length > 0);
      for (const item of states) {
        reached.add(item.status);
        expectSoundViews(item);
      }
    }),
    { seed: 1, numRuns: 60 },
  );

  expect(reached).toEqual(new Set(STATUSES));
}, 180_000);
