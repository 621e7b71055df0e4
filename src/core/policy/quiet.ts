import type { Item } from '../feedback/item.ts';
import { endOfHours } from './hours.ts';
import type { Policy } from './policy.ts';

/** When quiet hours end, if they keep this item from pinging anyone now. */
export function quietUntil(
  { priority }: Item,
  { quietHours }: Policy,
  now: number,
): number | undefined {
  return quietHours && priority !== 'critical' ? endOfHours(quietHours, now) : undefined;
}
