import { Allowance } from '../core/allowance.ts';
import { MINUTE, SECOND } from '../core/time.ts';

/** Milliseconds between calls, and the burst, by method: a little inside what Slack and PagerDuty allow. */
const PACES: Record<string, [interval: number, burst: number]> = {
  post: [SECOND, 3],
  update: [MINUTE / 45, 5],
  react: [MINUTE / 45, 5],
  upload: [MINUTE / 90, 5],
  erase: [MINUTE / 10, 5],
  read: [MINUTE / 40, 5],
  pagerduty: [MINUTE / 100, 10],
  whisper: [MINUTE / 60, 5],
};

export function allowanceFor(lane: string): Allowance {
  const [method = ''] = lane.split(':');
  return new Allowance(...(PACES[method] ?? [0, 1]));
}
