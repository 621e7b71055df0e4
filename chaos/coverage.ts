import type { Stage } from './campaign.ts';
import { type Attempt, isReminder } from './checker.ts';
import type { Round } from './schedule.ts';

/** What a campaign exercised, each beside the least that it takes for a pass to mean something. */
export function coverageOf(moments: Round['moment'][], { sandbox, cast }: Stage) {
  const { testimonies } = cast;
  const attempts = testimonies.flatMap((testimony) => testimony.attempts);
  const kills = (moment: Round['moment']) => moments.filter((one) => one === moment).length;
  const acknowledged = (kind: Attempt['kind']) =>
    attempts.filter((attempt) => attempt.kind === kind && attempt.acknowledged).length;
  const failed = (error: RegExp) =>
    sandbox.calls.filter((call) => error.test(call.error ?? '')).length;
  const row = (seen: number, perKill = 0) => ({ seen, least: Math.ceil(perKill * moments.length) });

  return {
    kills: { seen: moments.length, least: 10 },
    'kills while starting': row(kills('start')),
    'kills as Slack stored a post': row(kills('post'), 0.01),
    'kills as Slack stored an update': row(kills('update')),
    'kills as a click was acknowledged': row(kills('click'), 0.01),
    'items accepted': row(testimonies.filter(({ id }) => id).length, 0.5),
    'items that several tried to close': row(
      testimonies.filter((one) => one.attempts.length > 1).length,
      0.1,
    ),
    'clicks acknowledged': row(acknowledged('click'), 0.3),
    'replies written': row(acknowledged('reply'), 0.1),
    withdrawals: row(acknowledged('withdrawal')),
    'requests that agents retried': row(cast.retries, 0.3),
    'reminders sent': row(sandbox.activity.filter(isReminder).length, 0.02),
    'calls answered 429': row(failed(/^ratelimited/), 0.01),
    'calls answered 5xx': row(failed(/^http_5/), 0.05),
  };
}
