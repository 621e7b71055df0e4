import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Batch } from '../../core/feedback/requests.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { DismissDialog } from '../item/dismiss-dialog.tsx';
import { Problem } from '../parts/states.tsx';
import { useAction } from '../state/action.ts';
import { api } from '../state/session.ts';
import { counted } from '../words.ts';
import { BatchAnswerDialog } from './batch-answer-dialog.tsx';

interface Props {
  items: Feedback[];
  /** There is a page after this one. */
  more: boolean;
  ticked: string[];
  setTicked: (ids: string[]) => void;
}

/** Heads the list, and acts on what is selected in it. */
export function BatchBar({ items, more, ticked, setTicked }: Props): VNode {
  // A dialog keeps the items that it opened with, whatever happens to the list behind it.
  const [dialog, setDialog] = useState<{ kind: 'answer' | 'dismiss'; items: Feedback[] }>();
  const { error, run } = useAction();
  const selected = items.filter(({ id }) => ticked.includes(id));
  const all = selected.length === items.length;
  const close = (): void => setDialog(undefined);

  /** Those that were refused stay selected, and the error says why. */
  async function send(targets: Feedback[], batch: Omit<Batch, 'ids'>): Promise<void> {
    const { results } = await api.feedback.batch({ ...batch, ids: targets.map(({ id }) => id) });
    const refused = results.filter((result) => !result.ok);
    setTicked(refused.map(({ id }) => id));
    if (refused.length === 0) return;
    const reasons = refused.map(({ id, error }) => `${id}: ${error.detail}`);
    const done = results.length - refused.length;
    throw new Error([`Done for ${done} of ${results.length}.`, ...reasons].join('\n'));
  }

  return (
    <>
      <div class="batch" hidden={items.length === 0}>
        <label class="tick">
          <input
            type="checkbox"
            aria-label="Select all on this page"
            checked={all}
            indeterminate={selected.length > 0 && !all}
            onChange={() => setTicked(all ? [] : items.map(({ id }) => id))}
          />
        </label>
        {selected.length === 0 ? (
          <span class="muted">
            {counted(items.length, 'item')} {more && 'on this page'}
          </span>
        ) : (
          <>
            <b>
              {selected.length} <span class="word">selected</span>
            </b>
            <button onClick={() => setDialog({ kind: 'answer', items: selected })}>Answer</button>
            <button onClick={() => run(() => send(selected, { action: 'acknowledge' }))}>
              Acknowledge
            </button>
            <button onClick={() => setDialog({ kind: 'dismiss', items: selected })}>Dismiss</button>
          </>
        )}
      </div>
      <Problem error={error} />
      {dialog?.kind === 'answer' && (
        <BatchAnswerDialog
          items={dialog.items}
          send={(response) => send(dialog.items, { action: 'respond', response })}
          onClose={close}
        />
      )}
      {dialog?.kind === 'dismiss' && (
        <DismissDialog
          items={dialog.items}
          send={(note) => send(dialog.items, { action: 'dismiss', note })}
          onClose={close}
        />
      )}
    </>
  );
}
