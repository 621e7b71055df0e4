import type { VNode } from 'preact';
import type { Draft } from '../state/drafts.ts';

interface Props {
  draft: Draft;
  what: string;
  onNote?: () => void;
}

/** Text that was being typed when the item closed. Only its writer throws it away. */
export function Leftover({ draft, what, onNote }: Props): VNode | null {
  if (!draft.text?.trim()) return null;
  return (
    <div class="notice warning stack" role="status">
      <p>This closed before your {what} was sent. Your text is kept here.</p>
      <textarea readOnly aria-label={`Your unsent ${what}`} value={draft.text} />
      <div class="buttons">
        {onNote && <button onClick={onNote}>Add as note</button>}
        <button onClick={() => draft.set()}>Discard</button>
      </div>
    </div>
  );
}
