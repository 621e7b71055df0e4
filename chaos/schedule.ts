import fc from 'fast-check';
import type { Fault } from '../src/sandbox/index.ts';

export const OPTIONS = ['Amber', 'Birch', 'Cedar'];

const milliseconds = (max: number) => fc.nat(max / 50).map((steps) => steps * 50);

const gesture = fc.record({
  kind: fc.constantFrom('click', 'click', 'reply'),
  option: fc.constantFrom(...OPTIONS),
  /** From when the card is noticed. Those that share a time race each other. */
  after: fc.oneof(fc.constant(500), milliseconds(5000)),
});

const question = fc.record({
  type: fc.constantFrom('blocker', 'blocker', 'question', 'clarification'),
  agent: fc.nat(1),
  /** The service takes the first request, and the agent never hears of it. */
  losesReply: fc.constantFrom(true, false, false),
  withdrawsAfter: fc.oneof(
    { arbitrary: fc.constant(undefined), weight: 6 },
    { arbitrary: milliseconds(3000), weight: 1 },
  ),
  /** Some cards wait long enough for reminders. */
  unnoticedFor: fc.constantFrom(0, 0, 20_000),
  gestures: fc.array(gesture, { minLength: 1, maxLength: 3 }),
});

const failingCall = fc.record({
  method: fc.constantFrom(
    'chat.postMessage',
    'chat.postMessage',
    'chat.update',
    'conversations.history',
    'conversations.replies',
    '*',
  ),
  fault: fc.constantFrom<Fault>(
    'lose-reply',
    'lose-reply',
    { status: 429, retryAfter: 1 },
    { status: 500 },
    { status: 503 },
  ),
});

const round = fc.record({
  questions: fc.array(question, { minLength: 0, maxLength: 2 }),
  failingCalls: fc.array(failingCall, { maxLength: 2 }),
  trouble: fc.constantFrom(
    'repeatEvents',
    'repeatEvents',
    'dropSockets',
    'refreshSockets',
    'outage',
  ),
  troubleAfter: milliseconds(500),
  moment: fc.constantFrom('start', 'random', 'random', 'post', 'update', 'click'),
  killAfter: milliseconds(1000),
  victim: fc.nat(1),
});

type Drawn<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;
export type Gesture = Drawn<typeof gesture>;
export type Question = Drawn<typeof question>;
export type Round = Drawn<typeof round>;

/** Every choice of a campaign, made before it starts. Each round ends in one kill. */
export function scheduleOf(seed: number, kills: number): Round[] {
  return fc.sample(round, { seed, numRuns: kills, unbiased: true });
}
