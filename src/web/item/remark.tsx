import type { ComponentChildren, VNode } from 'preact';
import { Time } from '../parts/time.tsx';
import { Markdown } from '../text/markdown.tsx';

interface Props {
  author: string;
  /** What they did, such as "answered". */
  deed: ComponentChildren;
  at: string;
  content?: string;
  chosen?: string[];
  tone?: 'success' | 'warning' | 'danger';
}

/** Something that was said after a question: a note, an answer, a correction. */
export function Remark({ author, deed, at, content, chosen = [], tone }: Props): VNode {
  const choice = chosen.join(', ');
  return (
    <div class="remark" data-tone={tone}>
      <span class="avatar" aria-hidden="true">
        {Array.from(author)[0]}
      </span>
      <div>
        <p class="facts">
          <span>
            <b>{author}</b> {deed}
          </span>
          <Time of={at} />
        </p>
        {choice && <p class="choice">{choice}</p>}
        {content && content !== choice && <Markdown text={content} />}
      </div>
    </div>
  );
}
