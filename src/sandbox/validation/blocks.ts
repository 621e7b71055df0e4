import { z } from 'zod';
import { actionElement, inputElement, type Element } from './elements.ts';
import { richTextPart } from './rich-text.ts';
import { anyText, identifier, plainText } from './text.ts';

const block_id = identifier.optional();

const allDistinct = (ids: (string | undefined)[]): boolean => {
  const given = ids.filter((id) => id !== undefined);
  return new Set(given).size === given.length;
};

// Slack's `markdown` block is left out, and so refused: it would make mentions of an agent's text.
const block = z.discriminatedUnion('type', [
  z
    .strictObject({
      type: z.literal('section'),
      block_id,
      text: anyText(3000).optional(),
      fields: z.array(anyText(2000)).min(1).max(10).optional(),
      accessory: actionElement.optional(),
      expand: z.boolean().optional(),
    })
    .refine(({ text, fields }) => text ?? fields, 'needs text or fields'),
  z.strictObject({ type: z.literal('header'), block_id, text: plainText(150) }),
  z.strictObject({ type: z.literal('divider'), block_id }),
  z.strictObject({
    type: z.literal('context'),
    block_id,
    elements: z.array(anyText(3000)).min(1).max(10),
  }),
  z.strictObject({
    type: z.literal('actions'),
    block_id,
    elements: z
      .array(actionElement)
      .min(1)
      .max(25)
      .refine((all) => allDistinct(all.map((each) => each.action_id)), 'repeats an action_id'),
  }),
  z.strictObject({
    type: z.literal('input'),
    block_id,
    label: plainText(2000),
    element: inputElement,
    hint: plainText(2000).optional(),
    optional: z.boolean().optional(),
    dispatch_action: z.boolean().optional(),
  }),
  z.strictObject({ type: z.literal('rich_text'), block_id, elements: z.array(richTextPart) }),
]);

export type Block = z.infer<typeof block>;

export const blockList = z
  .array(block)
  .refine((all) => allDistinct(all.map((each) => each.block_id)), 'repeats a block_id');

export function elementsOf(block: Block): Element[] {
  if (block.type === 'actions') return block.elements;
  if (block.type === 'input') return [block.element];
  return block.type === 'section' && block.accessory ? [block.accessory] : [];
}
