import type { Feedback } from '../../core/feedback/schema.ts';

/**
 * How a control names its item. Ids start again at FB-001 in a new database, so the time of
 * creation goes along: an old card must never answer a new item.
 */
export function referenceTo({ id, createdAt }: Pick<Feedback, 'id' | 'createdAt'>): string {
  return `${id}@${Date.parse(createdAt).toString(36)}`;
}

/** The id of a block of controls. `part` tells an item's blocks apart. */
export function blockId(item: Feedback, part: string): string {
  return `${referenceTo(item)} ${part}`;
}

export function referenceIn(blockId: string): { reference: string; id: string } {
  const [reference = ''] = blockId.split(' ');
  return { reference, id: reference.split('@')[0] ?? '' };
}
