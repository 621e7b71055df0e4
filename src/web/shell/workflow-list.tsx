import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { WorkflowState } from '../../core/workflow/schema.ts';
import { Link } from '../parts/link.tsx';
import { address } from '../state/address.ts';
import { useLive } from '../state/live.ts';
import { api } from '../state/session.ts';

/** Workflows come by id. This many of the busiest are shown even if their page is not. */
const BUSIEST = 20;

export function WorkflowList({ openCounts = {} }: { openCounts?: Record<string, number> }): VNode {
  const [pages, setPages] = useState(1);
  const busiest = Object.entries(openCounts)
    .sort(([, one], [, other]) => other - one)
    .slice(0, BUSIEST)
    .map(([id]) => id)
    .sort();
  const { data, error } = useLive(() => load(pages, busiest), [pages, JSON.stringify(busiest)]);

  return (
    <section class="workflows">
      <h2 class="label">Workflows</h2>
      {!data && error && <p class="muted">They could not be loaded.</p>}
      {data?.workflows.length === 0 && <p class="muted">None yet.</p>}
      {data?.workflows.map((workflow) => (
        <Entry key={workflow.id} workflow={workflow} />
      ))}
      {data?.more && (
        <button class="quiet" onClick={() => setPages(pages + 1)}>
          Show more
        </button>
      )}
    </section>
  );
}

function Entry({ workflow }: { workflow: WorkflowState }): VNode {
  const { id, title, stage, stageIndex, blocked, open } = workflow;
  return (
    <Link to={{ chat: id }} class="place workflow" current={address.value.chat === id}>
      <span class="clipped">{title || id}</span>
      <span class="count">{open || ''}</span>
      <small class="clipped">
        {stage ?? `Stage ${stageIndex}`}
        {blocked && <span class="blocked"> · Blocked</span>}
      </small>
    </Link>
  );
}

async function load(
  pages: number,
  busiest: string[],
): Promise<{ workflows: WorkflowState[]; more: boolean }> {
  const listed: WorkflowState[] = [];
  let cursor: string | undefined;
  for (let page = 0; page === 0 || (cursor && page < pages); page++) {
    const { items, nextCursor } = await api.workflows.list({ limit: 100, cursor });
    listed.push(...items);
    cursor = nextCursor;
  }
  const missing = cursor ? busiest.filter((id) => !listed.some((one) => one.id === id)) : [];
  listed.push(...(await Promise.all(missing.map((id) => api.workflows.get(id)))));
  return { workflows: listed.sort((one, other) => rankOf(one) - rankOf(other)), more: !!cursor };
}

function rankOf({ blocked, open }: WorkflowState): number {
  if (blocked) return 0;
  return open > 0 ? 1 : 2;
}
