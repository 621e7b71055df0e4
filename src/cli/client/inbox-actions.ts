import { HandraiseError } from '../../client/errors.ts';
import type { Handraise } from '../../client/handraise.ts';
import { type Choice, choose, chooseSeveral, say, write } from '../../client/humans/prompts.ts';
import { SetupError } from '../../core/errors.ts';
import { optionsOf } from '../../core/feedback/item.ts';
import type { Answer } from '../../core/feedback/requests.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { inEditor } from './editor.ts';

/** Resolves with the changed item, or with nothing if the person thought better of it. */
type Action = () => Promise<Feedback | undefined>;

/** What a person can do with an open item, the likeliest first. */
export function actionsOn({ feedback }: Handraise, item: Feedback): Choice<Action>[] {
  const respond = (answer: Answer): Promise<Feedback> => feedback.respond(item.id, answer);
  return [
    ...(item.artifact ? verdicts(item.artifact, respond) : answers(item, respond)),
    {
      label: 'Add a note…',
      value: typed('Your note', (content) => feedback.note(item.id, { content })),
    },
    { label: 'Acknowledge', hint: 'pauses reminders', value: () => feedback.acknowledge(item.id) },
    {
      label: 'Dismiss',
      value: async () => {
        const sure = !item.blocking || (await confirm('Work is waiting for this. Dismiss it?'));
        return sure ? feedback.dismiss(item.id) : undefined;
      },
    },
  ];
}

/** A refusal is only shown. Someone else may have answered first, which is no reason to leave. */
export async function attempt(action: Action): ReturnType<Action> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof HandraiseError || error instanceof SetupError)) throw error;
    say(error.message);
    return undefined;
  }
}

type Respond = (answer: Answer) => Promise<Feedback>;

function answers(item: Feedback, respond: Respond): Choice<Action>[] {
  const options = optionsOf(item).map(({ label, recommended }, index) => ({
    // The number keeps an agent's label from passing for one of our own entries.
    label: `${index + 1}. ${label}`,
    hint: recommended ? 'recommended' : undefined,
    value: label,
  }));
  const several: Action = async () => {
    const selectedOptions = await chooseSeveral('Choose one or more', options);
    return selectedOptions && respond({ selectedOptions });
  };
  const compose: Action = () =>
    inEditor({ name: 'answer.md', content: '' }, async (text) =>
      text.trim() ? respond({ content: text.trimEnd() }) : undefined,
    );
  return [
    ...(item.multiSelect
      ? [{ label: 'Choose options…', value: several }]
      : options.map((option) => ({
          ...option,
          value: () => respond({ selectedOption: option.value }),
        }))),
    { label: 'Custom answer…', value: typed('Your answer', (content) => respond({ content })) },
    { label: 'Answer in the editor…', value: compose },
  ];
}

function verdicts(draft: { name: string; content: string }, respond: Respond): Choice<Action>[] {
  const edit: Action = () =>
    inEditor(draft, async (editedContent) => {
      if (editedContent.trimEnd() === draft.content.trimEnd()) {
        say('Nothing was changed, so nothing was sent.');
        return undefined;
      }
      if (!(await confirm('Approve it with your edits?'))) throw new Error('Nothing was sent.');
      return respond({ decision: 'edit', editedContent });
    });
  return [
    { label: 'Approve', value: () => respond({ decision: 'approve' }) },
    { label: 'Edit…', hint: 'in your editor', value: edit },
    {
      label: 'Request changes…',
      value: typed('What should change?', (content) => respond({ decision: 'changes', content })),
    },
    { label: 'Reject', value: () => respond({ decision: 'reject' }) },
  ];
}

function typed(message: string, send: (text: string) => Promise<Feedback>): Action {
  return async () => {
    const text = await write(message);
    return text === undefined ? undefined : send(text);
  };
}

async function confirm(message: string): Promise<boolean | undefined> {
  return choose(message, [
    { label: 'Yes', value: true },
    { label: 'No', value: false },
  ]);
}
