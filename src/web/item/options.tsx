import type { VNode } from 'preact';
import type { Option } from '../../core/feedback/schema.ts';

interface Props {
  options: Option[];
  /** Given where a click ticks an option, rather than sends it. */
  ticked?: string[];
  onChoose: (label: string) => void;
}

export function Options({ options, ticked, onChoose }: Props): VNode {
  return (
    <div class="options" role="group" aria-label="Options">
      {options.map(({ label, description, recommended }, index) => (
        <button
          key={label}
          type="button"
          class="option"
          data-key={index + 1}
          aria-pressed={ticked?.includes(label)}
          onClick={() => onChoose(label)}
        >
          <kbd>{ticked?.includes(label) ? '✓' : index + 1}</kbd>
          <span>
            <b>{label}</b> {recommended && <span class="tag success">Recommended</span>}
            {description && <small>{description}</small>}
          </span>
        </button>
      ))}
    </div>
  );
}
