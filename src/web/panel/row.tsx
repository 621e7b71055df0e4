import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Feedback } from '../../core/feedback/schema.ts';
import { Link } from '../parts/link.tsx';
import { PriorityTag, StateTags } from '../parts/tags.tsx';
import { Age } from '../parts/time.tsx';
import { address } from '../state/address.ts';
import { gistOf } from '../text/markdown.tsx';
import { TYPE_WORDS } from '../words.ts';

interface Props {
  item: Feedback;
  ticked: boolean;
  onTick: () => void;
}

export function Row({ item, ticked, onTick }: Props): VNode {
  const row = useRef<HTMLLIElement>(null);
  const current = address.value.item === item.id;
  const gist = useMemo(() => gistOf(item.content), [item.content]);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: 'nearest' });
  }, [current]);

  return (
    <li ref={row} class="row" data-outcome={item.outcome}>
      <label class="tick">
        <input
          type="checkbox"
          aria-label={`Select ${item.id}`}
          data-key={current ? 'x' : undefined}
          checked={ticked}
          onChange={onTick}
        />
      </label>
      <Link to={{ ...address.value, item: item.id }} current={current}>
        <span class="gist clipped">{gist}</span>
        <Age of={item.createdAt} />
        <span class="line">
          <PriorityTag priority={item.priority} />
          <span>{TYPE_WORDS[item.type]}</span>
          <span class="clipped">{item.workflowId}</span>
          <StateTags item={item} />
        </span>
        <span class="id">{item.id}</span>
      </Link>
    </li>
  );
}
