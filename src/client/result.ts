import type { Feedback, FeedbackResponse } from '../core/feedback/schema.ts';
import { chosenIn } from '../core/feedback/words.ts';

export interface Answered<Label extends string = string> {
  outcome: 'answered';
  /** All that the person said: each label that they chose on a line, then anything that they wrote. */
  answer: string;
  /** Absent when they wrote an answer of their own, and on a `multiSelect` item. */
  choice?: Label;
  /** Every label that they chose. */
  choices: Label[];
  item: Feedback;
}

export interface Approved {
  outcome: 'approved';
  /** The text to go on with: the person's edit, or else the artifact as it was sent. */
  content: string;
  edited: boolean;
  item: Feedback;
}

interface Refused {
  outcome: 'refused';
  decision: 'changes' | 'reject';
  /** What should change, or why it was rejected. */
  comment: string;
  item: Feedback;
}

export interface Unanswered {
  outcome: 'unanswered';
  /** After a `timeout` the item is still open, and `wait(item.id)` takes it up again. */
  reason: 'timeout' | 'expired' | 'dismissed' | 'withdrawn';
  item: Feedback;
}

/**
 * Check `outcome` first: no other field says what a person decided. Only an item with an
 * `artifact` is approved or refused, and only one without is answered.
 */
export type AskResult<Label extends string = string> =
  Answered<Label> | Approved | Refused | Unanswered;

/** What an item comes to when nobody waits for it any longer. */
export function resultOf(item: Feedback): AskResult {
  const { response, dismissal } = item;
  if (!response) {
    const reason = dismissal?.reason ?? 'timeout';
    return { outcome: 'unanswered', reason: reason === 'human' ? 'dismissed' : reason, item };
  }
  const { decision, editedContent } = response;
  if (decision === 'changes' || decision === 'reject') {
    return { outcome: 'refused', decision, comment: response.content, item };
  }
  if (decision && item.artifact) {
    const content = editedContent ?? item.artifact.content;
    return { outcome: 'approved', content, edited: decision === 'edit', item };
  }
  const { selectedOption: choice } = response;
  return {
    outcome: 'answered',
    answer: wordsOf(response),
    ...(choice !== undefined && { choice }),
    choices: chosenIn(response) ?? [],
    item,
  };
}

/** `content` alone would drop the choice of someone who also wrote "but add a test first". */
export function wordsOf(response: FeedbackResponse): string {
  return [...(chosenIn(response) ?? []), commentIn(response)].filter(Boolean).join('\n');
}

/** What the person wrote, as opposed to what they chose. */
export function commentIn(response?: FeedbackResponse): string | undefined {
  return response && response.content !== chosenIn(response)?.join(', ')
    ? response.content
    : undefined;
}
