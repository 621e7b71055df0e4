import type { VNode } from 'preact';
import { Link } from '../parts/link.tsx';
import { Pending } from '../parts/states.tsx';
import { address } from '../state/address.ts';
import { useLive } from '../state/live.ts';
import { api } from '../state/session.ts';
import { PRIORITY_WORDS, TYPE_WORDS } from '../words.ts';
import { Activity } from './activity.tsx';
import { Breakdown } from './breakdown.tsx';
import { Briefs } from './briefs.tsx';
import { Figures } from './figures.tsx';

const PERIODS = [7, 30, 90];

export function Dashboard(): VNode {
  const days = Number(address.value.days) || 30;
  const { data: stats, error } = useLive((signal) => api.stats.get({ days, signal }), [days]);
  if (!stats) return <Pending error={error} />;
  const { byWorkflow, byType, byPriority } = stats.summary;

  return (
    <div class="dashboard">
      <header class="line">
        <h1>Dashboard</h1>
        <span class="tabs">
          {PERIODS.map((period) => (
            <Link
              key={period}
              to={{ view: 'dashboard', days: String(period) }}
              current={period === days}
            >
              {period} days
            </Link>
          ))}
        </span>
      </header>
      <Figures stats={stats} />
      <Activity stats={stats} />
      <div class="tiles">
        <Breakdown title="Open by workflow" filter="workflowId" counts={byWorkflow} />
        <Breakdown title="Open by type" filter="type" counts={byType} words={TYPE_WORDS} />
        <Breakdown
          title="Open by priority"
          filter="priority"
          counts={byPriority}
          words={PRIORITY_WORDS}
        />
      </div>
      <div class="tiles wide">
        <Briefs title="Longest waiting" briefs={stats.longestWaiting} none="Nothing is waiting." />
        <Briefs
          title="Failed deliveries"
          briefs={stats.failedDeliveries}
          none="None among the open items."
        >
          <Link to={{ delivery: 'failed' }}>See all</Link>
        </Briefs>
      </div>
    </div>
  );
}
