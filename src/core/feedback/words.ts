import type { Decision, Dismissal, FeedbackResponse, Snippet } from './schema.ts';

// The inbox shows these too, so nothing here may import a value that brings the validator along.

export const DECISION_WORDS: Record<Decision, string> = {
  approve: 'Approved',
  edit: 'Approved with edits',
  changes: 'Changes requested',
  reject: 'Rejected',
};

export const DISMISSAL_WORDS: Record<Dismissal['reason'], string> = {
  human: 'Dismissed',
  withdrawn: 'Withdrawn',
  expired: 'Expired',
};

/** The labels that a person chose, if they chose any. */
export function chosenIn({
  selectedOption,
  selectedOptions,
}: FeedbackResponse): string[] | undefined {
  return selectedOption === undefined ? selectedOptions : [selectedOption];
}

/** `src/a.ts:10–20`, or as much of that as the snippet says. */
export function placeOf({ file, startLine, endLine }: Snippet): string {
  const lines = [...new Set([startLine, endLine])].filter((line) => line !== undefined).join('–');
  return [file, lines].filter(Boolean).join(':');
}
