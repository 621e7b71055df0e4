import type { Feedback } from '../../core/feedback/schema.ts';
import type { AskOptions } from '../handraise.ts';
import type { Unanswered } from '../result.ts';

/** Besides its own two fields it takes those of `ask`, which a callback uses as far as it can. */
export interface HumanContext extends Omit<AskOptions, 'options' | 'artifact' | 'createdByRole'> {
  /** Who asks, such as `developer`. */
  role?: string;
  /** Answers to offer. A person may still write another. */
  suggestions?: readonly string[];
}

/** Puts a question to a person, wherever they are, and resolves with their answer. */
export type HumanCallback = (question: string, context?: HumanContext) => Promise<string>;

const IN_WORDS = {
  timeout: 'Nobody answered in time.',
  expired: 'The question expired unanswered.',
  dismissed: 'The question was dismissed without an answer.',
  withdrawn: 'The question was withdrawn.',
  no_terminal: 'There is no terminal to ask in. Use slackHuman() or batchHuman() here.',
};

/** A callback has no answer, and will not invent one. */
export class NoAnswerError extends Error {
  override readonly name = 'NoAnswerError';

  constructor(
    readonly reason: Unanswered['reason'] | 'no_terminal',
    readonly item?: Feedback,
  ) {
    super(item ? `${item.id}: ${IN_WORDS[reason]}` : IN_WORDS[reason]);
  }
}

/** Models repeat themselves and leave blanks, and neither can be offered as a choice. */
export function suggestionsIn({ suggestions }: HumanContext): string[] {
  return [...new Set(suggestions?.map((suggestion) => suggestion.trim()))].filter(Boolean);
}
