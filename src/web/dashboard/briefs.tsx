import type { ComponentChildren, VNode } from 'preact';
import type { Brief } from '../../core/stats/report.ts';
import { Link } from '../parts/link.tsx';
import { PriorityTag } from '../parts/tags.tsx';
import { Age } from '../parts/time.tsx';
import { gistOf } from '../text/markdown.tsx';

interface Props {
  title: string;
  briefs: Brief[];
  none: string;
  /** Follows the list, if there is one. */
  children?: ComponentChildren;
}

export function Briefs({ title, briefs, none, children }: Props): VNode {
  return (
    <section class="tile">
      <h2>{title}</h2>
      {briefs.map(({ id, priority, excerpt, createdAt, delivery }) => (
        <Link key={id} to={{ item: id }} class="brief">
          <PriorityTag priority={priority} />
          <span class="clipped">{gistOf(excerpt)}</span>
          <Age of={createdAt} />
          {delivery.state === 'failed' && <small>{delivery.error}</small>}
        </Link>
      ))}
      {briefs.length === 0 ? <p class="muted">{none}</p> : children}
    </section>
  );
}
