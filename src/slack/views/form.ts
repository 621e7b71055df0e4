import type { InputBlock, KnownBlock, ModalView, PlainTextInput } from '@slack/types';
import { plain } from './blocks.ts';

/** The most that Slack's text input holds. */
export const EDITOR_LIMIT = 3000;

/** Where a person began: one of these is set. */
export interface Origin {
  /** A message of the app's in this channel. */
  channel?: string;
  /** A private copy of a card, which this address replaces. */
  copyUrl?: string;
  /** The App Home, on the page that begins at this entry. */
  homeStart?: number;
}

/** A submission says neither where its modal was opened nor for what, so the modal carries that. */
export interface Carried {
  origin: Origin;
  references: string[];
}

export function form(
  name: string,
  { title, submit, close = 'Cancel' }: { title: string; submit: string; close?: string },
  carried: Carried,
  blocks: KnownBlock[],
): ModalView {
  return {
    type: 'modal',
    callback_id: name,
    private_metadata: JSON.stringify(carried),
    title: plain(title, 24),
    submit: plain(submit, 24),
    close: plain(close),
    blocks,
  };
}

/** A field whose value comes back under `name`. */
export function input(
  name: string,
  label: string,
  element: InputBlock['element'],
  more: Pick<InputBlock, 'optional' | 'hint'> = {},
): InputBlock {
  return {
    type: 'input',
    block_id: name,
    label: plain(label),
    element: { ...element, action_id: name },
    ...more,
  };
}

export function textArea(more: Partial<PlainTextInput> = {}): PlainTextInput {
  return { type: 'plain_text_input', multiline: true, max_length: EDITOR_LIMIT, ...more };
}
