import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Answer } from '../../core/feedback/requests.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { DraftField } from '../parts/draft-field.tsx';
import { Verdicts } from '../review/verdicts.tsx';
import type { Draft } from '../state/drafts.ts';
import { Options } from './options.tsx';

interface Props {
  item: Feedback;
  reply: Draft;
  edit: Draft;
  /** Both send the typed reply along. */
  answer: (choice: Answer) => void;
  note: () => void;
}

export function AnswerForm({ item, reply, edit, answer, note }: Props): VNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const options = item.context?.options ?? [];
  const written = Boolean(reply.text?.trim());
  const ready = written || ticked.length > 0;

  function choose(label: string): void {
    if (!item.multiSelect) answer({ selectedOption: label });
    else if (ticked.includes(label)) setTicked(ticked.filter((other) => other !== label));
    else setTicked([...ticked, label]);
  }

  function onSubmit(event: Event): void {
    event.preventDefault();
    // A review's decision is never guessed from its text.
    if (ready && !item.artifact) answer(ticked.length > 0 ? { selectedOptions: ticked } : {});
  }

  return (
    <form class="stack" onSubmit={onSubmit}>
      {options.length > 0 && edit.text === undefined && (
        <Options
          options={options}
          ticked={item.multiSelect ? ticked : undefined}
          onChoose={choose}
        />
      )}
      <DraftField draft={reply} label="Your reply" placeholder={promptFor(item)} shortcut="r" />
      <div class="buttons">
        {item.artifact ? (
          <Verdicts item={item} edited={edit.text} written={written} answer={answer} />
        ) : (
          <button class="primary" disabled={!ready}>
            Send answer
          </button>
        )}
        <button type="button" disabled={!written} title="Does not answer" onClick={note}>
          Add as note
        </button>
      </div>
    </form>
  );
}

function promptFor({ artifact, context }: Feedback): string {
  if (artifact) return 'A comment, or what should change…';
  return context?.options?.length ? 'Your own answer, or a remark with an option…' : 'Your answer…';
}
