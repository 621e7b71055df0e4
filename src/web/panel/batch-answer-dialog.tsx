import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Answer } from '../../core/feedback/requests.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { Options } from '../item/options.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { DraftField } from '../parts/draft-field.tsx';
import { useDraft } from '../state/drafts.ts';
import { counted } from '../words.ts';

interface Props {
  items: Feedback[];
  send: (answer: Answer) => Promise<void>;
  onClose: () => void;
}

export function BatchAnswerDialog({ items, send, onClose }: Props): VNode {
  const reply = useDraft('batch');
  const [chosen, setChosen] = useState<string>();
  const [first = [], ...others] = items.map(
    ({ context }) => context?.options?.map(({ label }) => label) ?? [],
  );
  const shared = first.filter((label) => others.every((labels) => labels.includes(label)));

  async function answer(): Promise<void> {
    await send({ content: reply.text?.trim() ? reply.text : undefined, selectedOption: chosen });
    reply.set();
  }

  return (
    <Dialog
      title={`Answer ${counted(items.length, 'item')}`}
      submit={{ label: 'Send to all', send: answer }}
      onClose={onClose}
    >
      {items.some(({ artifact }) => artifact) && (
        <p class="notice warning">A review needs a decision. Open it to give one.</p>
      )}
      {shared.length > 0 && (
        <Options
          options={shared.map((label) => ({ label }))}
          ticked={chosen === undefined ? [] : [chosen]}
          onChoose={(label) => setChosen(label === chosen ? undefined : label)}
        />
      )}
      <DraftField draft={reply} label="Your answer" required={chosen === undefined} />
    </Dialog>
  );
}
