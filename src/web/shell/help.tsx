import type { VNode } from 'preact';
import { Dialog } from '../parts/dialog.tsx';

const SHORTCUTS = {
  'j k': 'Next and previous item',
  '1 – 9': 'Answer with that option',
  r: 'Write an answer',
  'Ctrl Enter': 'Send what you wrote',
  a: 'Acknowledge',
  x: 'Select, to act on several',
  '/': 'Search',
  Esc: 'Leave a field, or close the item',
  '?': 'Show this',
};

export function Help({ onClose }: { onClose: () => void }): VNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="shortcuts">
        {Object.entries(SHORTCUTS).map(([keys, effect]) => (
          <div key={keys}>
            <dt>{keys.split(' ').map((key) => (key === '–' ? key : <kbd>{key}</kbd>))}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
