import type { Guard } from '../change.ts';
import { isOpen, type Item } from '../feedback/item.ts';

export interface Gate {
  /** The ids of the items that hold it, oldest first. */
  blockedBy: string[];
  /** How many of the workflow's items are open, blocking or not. */
  open: number;
}

/** Only a person's yes, or their choice to do without, lets work go on. Silence does not. */
export function holdsGate(item: Item): boolean {
  if (!item.blocking || item.releasedAt) return false;
  if (isOpen(item)) return true;
  if (item.response) return item.outcome === 'refused';
  if (item.dismissal?.reason === 'expired') return !item.deadline?.fallback;
  return item.dismissal?.reason === 'human' && item.artifact !== undefined;
}

/** Makes a decision about a gate stale if an item has taken hold of it, or let go, since. */
export function unchanged(workflowId: string, { blockedBy }: Gate): Guard {
  return { kind: 'gate', workflowId, blockedBy };
}
