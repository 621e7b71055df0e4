import type { VNode } from 'preact';
import type { Feedback } from '../../core/feedback/schema.ts';
import { Dialog } from '../parts/dialog.tsx';
import { DraftField } from '../parts/draft-field.tsx';
import { useDraft } from '../state/drafts.ts';
import { counted } from '../words.ts';

interface Props {
  items: Feedback[];
  send: (note?: string) => Promise<unknown>;
  onClose: () => void;
}

export function DismissDialog({ items, send, onClose }: Props): VNode {
  const note = useDraft('dismissal', ...items.map(({ id }) => id));
  const subject = items.length === 1 ? items[0]?.id : counted(items.length, 'item');
  const opensGate = items.some(({ blocking, artifact }) => blocking && !artifact);

  async function dismiss(): Promise<void> {
    await send(note.text?.trim() || undefined);
    note.set();
  }

  return (
    <Dialog
      title={`Dismiss ${subject}?`}
      submit={{ label: 'Dismiss', send: dismiss }}
      onClose={onClose}
    >
      <p>The agent is told that no answer is coming.</p>
      {opensGate && (
        <p class="notice warning">
          A blocking item lets go of its gate, so work may go on without it.
        </p>
      )}
      <DraftField draft={note} label="Why (optional)" />
    </Dialog>
  );
}
