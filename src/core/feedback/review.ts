import { invalid } from '../errors.ts';
import type { Answer } from './requests.ts';
import type { Decision, Feedback, FeedbackResponse, Option } from './schema.ts';
import { DECISION_WORDS } from './words.ts';

/**
 * The only options that an item with an artifact may offer in place of the usual four buttons.
 * Their words are fixed, so that no agent can put an approval behind a label of its choosing.
 */
export const VERDICT_OPTIONS: Record<string, Decision> = {
  'Accept as is': 'approve',
  Abort: 'reject',
};

export function requireVerdictOptions(options: Option[], multiSelect?: boolean): void {
  if (!multiSelect && options.every(({ label }) => Object.hasOwn(VERDICT_OPTIONS, label))) return;
  const message =
    'An artifact is approved, edited, sent back or rejected. Leave the options out, or ask about them separately.';
  throw invalid({ path: 'context.options', message });
}

/** What a person decided about an artifact. It is never guessed from their words. */
export function verdictOf(
  item: Feedback,
  answer: Answer,
  chosen?: string,
): Pick<FeedbackResponse, 'content' | 'decision' | 'editedContent' | 'selectedOption'> {
  const { content, editedContent } = answer;
  const guidance = item.context?.options?.length && content ? 'changes' : undefined;
  const decision = chosen === undefined ? (answer.decision ?? guidance) : VERDICT_OPTIONS[chosen];
  if (!decision || decision !== (answer.decision ?? decision)) {
    throw invalid({
      path: 'decision',
      message: `${item.id} is a review. Send one decision: approve, edit, changes or reject.`,
    });
  }
  if ((decision === 'edit') !== (editedContent !== undefined)) {
    throw invalid({
      path: 'editedContent',
      message: 'It goes with the decision "edit", and with no other.',
    });
  }
  if (decision === 'changes' && !content)
    throw invalid({ path: 'content', message: 'Say what should change.' });
  return {
    content: content ?? chosen ?? DECISION_WORDS[decision],
    selectedOption: chosen,
    decision,
    editedContent,
  };
}

export function outcomeOf(decision?: Decision): Feedback['outcome'] {
  if (!decision) return 'answered';
  return decision === 'approve' || decision === 'edit' ? 'approved' : 'refused';
}
