import { z } from 'zod';
import type { Feedback } from '../core/feedback/schema.ts';
import { parseInput } from '../core/input/parse.ts';

/** Text in the question, a pattern for it, or a test of the whole item. */
export type Match = string | RegExp | ((item: Feedback) => boolean);

/** What a person does with a card. With none of these, they let it be. */
export interface Action {
  /** Replies in the card's thread. */
  reply?: string;
  /** Picks the option with this label, or several on a `multiSelect` item. */
  choose?: string | string[];
  /** Writes in the form that Respond opens, or the one that `click` does. */
  write?: string;
  /** Presses another button, such as `Approve` or `Dismiss`. */
  click?: string;
}

export interface Rule extends Action {
  /** Default: every card. The first rule that matches is followed. */
  when?: Match;
}

export interface Card {
  /** As it was when the card appeared. */
  item: Feedback;
  /** All that a reader saw on it. */
  text: string;
}

export interface TestPerson {
  /** Every card so far, oldest first. */
  readonly cards: readonly Card[];
  /** The first card that matches, as soon as there is one. */
  sees(match?: Match): Promise<Card>;
  act(card: Card, action: Action): Promise<void>;
}

const actionSchema = z.strictObject({
  reply: z.string().optional(),
  choose: z.union([z.string(), z.array(z.string()).min(1)]).optional(),
  write: z.string().optional(),
  click: z.string().optional(),
});

/** A misspelt action would be silence, and the test would hang without saying why. */
export function readAction(action: Action): Action {
  return parseInput(actionSchema, action);
}

export function readRules(rules: Rule[]): Rule[] {
  return rules.map(({ when, ...action }) => ({ when, ...readAction(action) }));
}

export function matches(item: Feedback, match: Match = ''): boolean {
  if (typeof match === 'function') return match(item);
  if (typeof match === 'string') return item.content.includes(match);
  return item.content.search(match) >= 0;
}
