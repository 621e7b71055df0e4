import type { VNode } from 'preact';
import type { Stats } from '../../core/stats/report.ts';
import { secondsInWords } from '../words.ts';

export function Figures({ stats: { summary, total } }: { stats: Stats }): VNode {
  const figures = {
    'Open now': summary.open.toLocaleString('en'),
    Asked: total.asked.toLocaleString('en'),
    Answered: total.answered.toLocaleString('en'),
    'Median time to answer': secondsInWords(total.secondsToAnswer?.median),
    '90th percentile': secondsInWords(total.secondsToAnswer?.p90),
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name} class="tile">
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
