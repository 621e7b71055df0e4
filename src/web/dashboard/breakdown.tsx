import type { VNode } from 'preact';
import { Link } from '../parts/link.tsx';

const LONGEST = 8;

interface Props {
  title: string;
  /** The panel's filter that each row leads to. */
  filter: string;
  counts: Record<string, number>;
  /** Gives the rows their names and order. Without it, the largest come first. */
  words?: Record<string, string>;
}

export function Breakdown({ title, filter, counts, words }: Props): VNode {
  const rows = words
    ? Object.keys(words).map((name) => [name, counts[name] ?? 0] as const)
    : Object.entries(counts).sort(([, one], [, other]) => other - one);
  const shown = rows.slice(0, LONGEST);
  const most = Math.max(1, ...shown.map(([, count]) => count));

  return (
    <section class="tile">
      <h2>{title}</h2>
      {rows.length === 0 && <p class="muted">Nothing is open.</p>}
      {shown.map(([name, count]) => (
        <Link key={name} to={{ [filter]: name }} class="share">
          <span class="clipped">{words?.[name] ?? name}</span>
          <span
            class="bar"
            data-priority={filter === 'priority' ? name : undefined}
            style={{ width: `${(100 * count) / most}%` }}
          />
          <span class="count">{count.toLocaleString('en')}</span>
        </Link>
      ))}
      {rows.length > LONGEST && <p class="muted">and {rows.length - LONGEST} more</p>}
    </section>
  );
}
