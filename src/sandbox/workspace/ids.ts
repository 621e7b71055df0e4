import { randomBytes } from 'node:crypto';
import { elementsOf, type Block } from '../validation/blocks.ts';

export const newId = (prefix = ''): string => prefix + randomBytes(5).toString('hex').toUpperCase();

/** Slack gives an id to each block and element that came without one. */
export function withIds(blocks: Block[]): Block[] {
  const copies = structuredClone(blocks);
  for (const block of copies) {
    block.block_id ??= newId();
    for (const element of elementsOf(block)) element.action_id ??= newId();
  }
  return copies;
}
