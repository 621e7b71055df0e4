import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { FeedbackPage } from '../../core/feedback/queries.ts';
import { Link } from '../parts/link.tsx';
import { Empty } from '../parts/states.tsx';
import { address } from '../state/address.ts';
import { BatchBar } from './batch-bar.tsx';
import { isFiltered } from './filter.ts';
import { Row } from './row.tsx';

export function List({ page: { items, nextCursor } }: { page: FeedbackPage }): VNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const here = address.value;
  const toggle = (id: string): void =>
    setTicked(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id]);

  return (
    <>
      <BatchBar items={items} more={!!nextCursor} ticked={ticked} setTicked={setTicked} />
      {items.length === 0 && <Nothing />}
      <ul>
        {items.map((item) => (
          <Row
            key={item.id}
            item={item}
            ticked={ticked.includes(item.id)}
            onTick={() => toggle(item.id)}
          />
        ))}
      </ul>
      <div class="pages">
        {here.cursor && <Link to={{ ...here, cursor: undefined }}>First page</Link>}
        {nextCursor && <Link to={{ ...here, cursor: nextCursor }}>Next page</Link>}
      </div>
    </>
  );
}

function Nothing(): VNode {
  const here = address.value;
  if (isFiltered(here) || here.cursor) {
    return (
      <Empty title="Nothing matches">
        <p>{here.status ? 'Try fewer filters.' : 'Only open items were looked at.'}</p>
        {!here.status && <Link to={{ ...here, status: 'all' }}>Look at closed items too</Link>}
      </Empty>
    );
  }
  return (
    <Empty title="No hands are raised">
      <p>When an agent asks something, it appears here at once.</p>
      <Link to={{ status: 'resolved' }}>See what was answered</Link>
    </Empty>
  );
}
