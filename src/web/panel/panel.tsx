import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { Pending } from '../parts/states.tsx';
import { address, go } from '../state/address.ts';
import { stepOf, useKeys } from '../state/keys.ts';
import { useLive } from '../state/live.ts';
import { api } from '../state/session.ts';
import { Detail } from './detail.tsx';
import { filterOf } from './filter.ts';
import { Filters } from './filters.tsx';
import { List } from './list.tsx';

/** The first page: items of every workflow, with one of them open beside the list. */
export function Panel(): VNode {
  const filter = filterOf(address.value);
  const query = JSON.stringify(filter);
  const { data, error } = useLive(
    async (signal) => ({ query, ...(await api.feedback.list({ ...filter, signal })) }),
    [query],
  );
  // While a new filter loads, the last list stays. If it fails, that list would mislead.
  const page = error && data?.query !== query ? undefined : data;
  const items = page?.items ?? [];
  const openId = address.value.item;
  const index = items.findIndex(({ id }) => id === openId);
  const lastIndex = useRef(0);
  if (index >= 0 || !openId) lastIndex.current = Math.max(index, 0);

  useKeys((event) => {
    const step = stepOf(event);
    // An item that was just answered has left the list, and the next has taken its place.
    const next = index >= 0 ? index + step : lastIndex.current + Math.min(step, 0);
    const item = step ? items[Math.max(0, Math.min(next, items.length - 1))] : undefined;
    if (item) go({ ...address.value, item: item.id }, { replace: true });
    return item !== undefined;
  });

  return (
    <div class="panel" data-detail={openId ? 'open' : 'closed'}>
      <h1 class="unseen">Feedback</h1>
      <Filters />
      <section class="list" aria-label="Items" aria-busy={page?.query !== query && !error}>
        {page ? <List key={page.query} page={page} /> : <Pending error={error} />}
      </section>
      {openId && <Detail key={openId} id={openId} known={items[index]} />}
    </div>
  );
}
