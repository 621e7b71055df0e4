import type { Feedback, FeedbackType, Priority } from '../core/feedback/schema.ts';
import { DECISION_WORDS, DISMISSAL_WORDS } from '../core/feedback/words.ts';
import { SECOND, spanInWords } from '../core/time.ts';

// Only types come from the core's schemas: their values would bring the validator along.

/** From the most urgent to the least. */
export const PRIORITY_WORDS: Record<Priority, string> = {
  critical: 'Critical',
  high: 'High',
  medium: 'Medium',
  low: 'Low',
};

export const TYPE_WORDS: Record<FeedbackType, string> = {
  blocker: 'Blocker',
  review: 'Review',
  clarification: 'Clarification',
  question: 'Question',
  idea: 'Idea',
};

export function stateInWords({ response, dismissal, status }: Feedback): string {
  if (response) return response.decision ? DECISION_WORDS[response.decision] : 'Answered';
  if (dismissal) return DISMISSAL_WORDS[dismissal.reason];
  return status === 'acknowledged' ? 'Claimed' : 'Waiting';
}

export function dismissalDeed(reason?: string): string {
  if (reason === 'expired') return 'stopped waiting for';
  return reason === 'withdrawn' ? 'withdrew' : 'dismissed';
}

/** An agent may give itself any role, so its key's name is shown too. */
export function askerOf({ createdBy, createdByRole }: Feedback): string {
  return createdByRole === createdBy ? createdBy : `${createdByRole} via ${createdBy}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function secondsInWords(seconds?: number): string {
  return seconds === undefined ? '–' : spanInWords(seconds * SECOND);
}
