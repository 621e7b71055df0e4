import { batchHuman } from './batch.ts';
import type { HumanCallback, HumanContext } from './callback.ts';

export type AskHuman = (
  question: string,
  suggestions?: readonly string[],
  context?: HumanContext,
) => Promise<string>;

/** Gives every role in a team of agents the same way to reach a person. */
export class Coordinator {
  readonly #humanCallback: HumanCallback;

  constructor({ humanCallback }: { humanCallback?: HumanCallback } = {}) {
    this.#humanCallback = humanCallback ?? batchHuman();
    if (humanCallback) return;
    console.warn(
      'Handraise: there is no humanCallback, so nobody is asked and each question gets its first suggestion. Pass slackHuman() or terminalHuman(), or batchHuman() if that is meant.',
    );
  }

  /** What the agent in `role` is handed. Its questions always go out under that role. */
  forRole(role: string): { askHuman: AskHuman } {
    return {
      askHuman: (question, suggestions, context) =>
        this.#humanCallback(question, { ...context, ...(suggestions && { suggestions }), role }),
    };
  }
}
