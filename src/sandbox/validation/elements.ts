import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { anyText, identifier, plainText, upTo } from './text.ts';

export const INPUT_LIMIT = 3000;

const style = z.enum(['primary', 'danger']).optional();
const url = upTo(3000).pipe(z.url()).optional();
const placeholder = plainText(150).optional();
const focus_on_load = z.boolean().optional();
const action_id = identifier.optional();
const confirm = z
  .strictObject({
    title: plainText(100).optional(),
    text: anyText(300),
    confirm: plainText(30).optional(),
    deny: plainText(30).optional(),
    style,
  })
  .optional();

// Slack is said to take values of 150, but its SDK documents 75: the lower one is safe under both.
const value = upTo(75).min(1);
const menuOption = z.strictObject({
  text: plainText(75),
  value,
  description: plainText(75).optional(),
});
const tickOption = z.strictObject({
  text: anyText(75),
  value,
  description: anyText(75).optional(),
});
type Option = z.infer<typeof tickOption>;

const startsOnItsOwnOptions = z.refine<{
  options: Option[];
  initial_option?: Option;
  initial_options?: Option[];
}>(
  ({ options, initial_option, initial_options }) =>
    (initial_option ? [initial_option] : (initial_options ?? [])).every((initial) =>
      options.some((option) => isDeepStrictEqual(option, initial)),
    ),
  'an initial option must equal one of the options',
);

const choice = { action_id, confirm, focus_on_load };
const menu = { ...choice, placeholder, options: z.array(menuOption).min(1).max(100) };
const ticks = { ...choice, options: z.array(tickOption).min(1).max(10) };

const choices = [
  z
    .strictObject({
      type: z.literal('static_select'),
      ...menu,
      initial_option: menuOption.optional(),
    })
    .check(startsOnItsOwnOptions),
  z
    .strictObject({
      type: z.literal('multi_static_select'),
      ...menu,
      initial_options: z.array(menuOption).min(1).optional(),
      max_selected_items: z.int().min(1).optional(),
    })
    .check(startsOnItsOwnOptions),
  z
    .strictObject({
      type: z.literal('radio_buttons'),
      ...ticks,
      initial_option: tickOption.optional(),
    })
    .check(startsOnItsOwnOptions),
  z
    .strictObject({
      type: z.literal('checkboxes'),
      ...ticks,
      initial_options: z.array(tickOption).min(1).optional(),
    })
    .check(startsOnItsOwnOptions),
  z.strictObject({
    type: z.literal('users_select'),
    ...choice,
    placeholder,
    initial_user: z.string().optional(),
  }),
] as const;

export const actionElement = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('button'),
    action_id,
    text: plainText(75),
    value: upTo(2000).min(1).optional(),
    url,
    style,
    confirm,
    accessibility_label: upTo(75).optional(),
  }),
  z.strictObject({
    type: z.literal('overflow'),
    action_id,
    confirm,
    options: z.array(menuOption.extend({ url })).min(1).max(5),
  }),
  ...choices,
]);

export const inputElement = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('plain_text_input'),
    action_id,
    placeholder,
    focus_on_load,
    initial_value: upTo(INPUT_LIMIT).optional(),
    multiline: z.boolean().optional(),
    min_length: z.int().min(0).max(INPUT_LIMIT).optional(),
    max_length: z.int().min(1).max(INPUT_LIMIT).optional(),
  }),
  ...choices,
]);

export type Element = z.infer<typeof actionElement | typeof inputElement>;
