import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { type Evidence, violationsIn } from '../../chaos/checker.ts';
import { copyWithout, type Safeguard, SAFEGUARDS } from '../../chaos/safeguards.ts';
import { scheduleOf } from '../../chaos/schedule.ts';
import type { Activity, Message } from '../../src/sandbox/index.ts';
import { scratchFolder } from '../support/scratch.ts';

const content = 'Which one for case 1?';
const message = (ts: string, text: string, buttons: string[] = [], marker = ts) =>
  ({
    ts,
    visibleText: `${content}\n${text}`,
    buttons,
    metadata: { event_type: 'handraise_post', event_payload: { marker } },
  }) as Partial<Message> as Message;
const posted = (message: Message): Activity => ({ kind: 'post', at: 0, message });
const event = (type: string) => ({ type, feedbackId: 'FB-001' });

const OPEN = message('1', '', ['Amber', 'Birch', 'Respond']);
const CLOSED = message('1', 'Answer: Amber');
const REMINDER = message('2', 'is still waiting after 1 s');

/** One question that was posted, brought to mind once, and answered by the first of two clicks. */
function sound() {
  return {
    testimonies: [
      {
        content,
        id: 'FB-001',
        heard: { by: 'U1', says: 'Amber' } as Evidence['testimonies'][0]['heard'],
        attempts: [
          { kind: 'click' as const, by: 'U1', says: 'Amber', began: 10, acknowledged: 20 },
          { kind: 'click' as const, by: 'U2', says: 'Birch', began: 30, acknowledged: 40 },
        ],
        errors: [],
      },
    ],
    activity: [posted(OPEN), posted(REMINDER), { ...posted(CLOSED), kind: 'update' as const }],
    messages: [CLOSED, REMINDER],
    items: [{ id: 'FB-001', content, response: { content: 'Amber', respondedBy: 'U1' } }],
    events: [event('feedback.reminded'), event('feedback.resolved')],
    crashes: [] as string[],
  };
}

const FLAWS: Record<string, (evidence: ReturnType<typeof sound>) => unknown> = {
  'the service holds []': (e) => e.items.pop(),
  'the service holds [FB-001,FB-002]': (e) => e.items.push({ ...e.items[0]!, id: 'FB-002' }),
  'no card was posted': (e) => e.activity.shift(),
  '2 cards were posted': (e) => e.activity.push(posted(message('3', '', ['Respond']))),
  'its card is gone': (e) => e.messages.shift(),
  'its agent still waits': (e) => (e.testimonies[0]!.heard = undefined),
  'who never said so': (e) => e.testimonies[0]!.attempts.shift(),
  'yet a later click won': (e) => (e.testimonies[0]!.attempts[1]!.acknowledged = 5),
  'but "Birch" from U1 is kept': (e) => (e.items[0]!.response.content = 'Birch'),
  'it was resolved 2 times': (e) => e.events.push(event('feedback.resolved')),
  'its card once showed "Birch"': (e) => e.activity.push(posted(message('1', 'Answer: Birch'))),
  'its card still offers Amber': (e) => (e.messages[0] = OPEN),
  'its card shows no answer': (e) => (e.messages[0] = message('1', '')),
  '1 were sent, and 0 were due': (e) => e.events.shift(),
  'one was sent twice': (e) => {
    e.events.push(event('feedback.reminded'));
    e.activity.push(posted({ ...REMINDER, ts: '3' }));
  },
  'A server ended by itself': (e) => e.crashes.push('TypeError'),
};

test('sound evidence has no violation', () => {
  expect(violationsIn(sound())).toEqual([]);
});

test.each(Object.entries(FLAWS))('the checker says: %s', (words, spoil) => {
  const evidence = sound();
  spoil(evidence);
  expect(violationsIn(evidence)).toContainEqual(expect.stringContaining(words));
});

test('a seed fixes the schedule, and a shorter campaign is the start of a longer one', () => {
  expect(scheduleOf(7, 20)).toEqual(scheduleOf(7, 200).slice(0, 20));
  expect(scheduleOf(7, 20)).not.toEqual(scheduleOf(8, 20));
});

test.each(Object.keys(SAFEGUARDS) as Safeguard[])('a copy without %s runs', (safeguard) => {
  const command = copyWithout(safeguard, scratchFolder());
  expect(execFileSync(process.execPath, [command, '--help']).toString()).toContain('serve');
});
