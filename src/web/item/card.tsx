import type { ComponentChildren, VNode } from 'preact';
import type { Feedback } from '../../core/feedback/schema.ts';
import { Link } from '../parts/link.tsx';
import { PriorityTag, StateTags } from '../parts/tags.tsx';
import { Time } from '../parts/time.tsx';
import { Markdown } from '../text/markdown.tsx';
import { askerOf, TYPE_WORDS } from '../words.ts';
import { Background } from './background.tsx';
import { Controls } from './controls.tsx';
import { Notices } from './notices.tsx';

interface Props {
  item: Feedback;
  /** What was said since, where that is not shown around the card. */
  children?: ComponentChildren;
}

/** One question, and all that can be done about it. Give it the item's id as its `key`. */
export function Card({ item, children }: Props): VNode {
  const { id, priority, taskId, chainId, workflowId, assignee } = item;
  return (
    <article
      class="card stack"
      aria-label={id}
      data-priority={item.outcome === 'waiting' ? priority : undefined}
      tabIndex={-1}
    >
      <header>
        <div class="line">
          <h2>{TYPE_WORDS[item.type]}</h2>
          <PriorityTag priority={priority} />
          <StateTags item={item} />
          <Link to={{ item: id }} class="id">
            {id}
          </Link>
        </div>
        <p class="facts">
          <span>{askerOf(item)}</span>
          {taskId && <Link to={{ workflowId, taskId, status: 'all' }}>task {taskId}</Link>}
          {chainId && <Link to={{ chainId, status: 'all' }}>chain {chainId}</Link>}
          {assignee && <span>for {assignee}</span>}
          <Time of={item.createdAt} />
        </p>
      </header>
      <Markdown text={item.content} />
      <Background item={item} />
      <Notices item={item} />
      <Controls item={item}>{children}</Controls>
    </article>
  );
}
