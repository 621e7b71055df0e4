import { AggregatorRegistry, collectDefaultMetrics, Registry } from 'prom-client';
import type { Actor } from '../core/access.ts';
import type { Tally } from '../core/stats/tallies.ts';
import { takeReadings } from '../service/readings.ts';
import type { Service } from '../service/service.ts';
import { slackCalls } from '../service/slack-calls.ts';

const ANSWER_BUCKETS = [10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 18_000, 86_400, Infinity];

interface Sample {
  value: number;
  labels?: Record<string, string | number>;
  metricName?: string;
}

/** A scrape is built anew from what its key may see, so nothing of one is left for the next. */
export async function scrape(
  service: Service,
  actor: Actor,
  slackProblems?: string[],
): Promise<Response> {
  const { openByPriority, undeliveredSeconds, answers } = await takeReadings(service, actor);
  const open = Object.entries(openByPriority).map(([priority, value]) => ({
    value,
    labels: { priority },
  }));
  const metrics = [
    metric('gauge', 'open_items', 'Items that are pending or acknowledged.', open),
    metric(
      'gauge',
      'oldest_undelivered_age_seconds',
      'The age of the oldest open item whose card is queued or has failed, or 0.',
      [{ value: undeliveredSeconds }],
    ),
    timeToAnswer(answers),
  ];
  if (slackProblems) {
    const value = slackProblems.length === 0 ? 1 : 0;
    metrics.push(metric('gauge', 'slack_up', 'Whether /healthz/slack is 200.', [{ value }]));
  }
  // These move with every workflow's traffic.
  if (!actor.scopes) {
    const help = 'Waiting requests and event streams that this replica holds.';
    metrics.push(metric('gauge', 'waiters', help, [{ value: service.waiters.count }]));
    metrics.push(...(await processRegistry().getMetricsAsJSON()));
  }

  const registry = AggregatorRegistry.aggregate([metrics]);
  return new Response(await registry.metrics(), {
    headers: { 'Content-Type': registry.contentType },
  });
}

/** In the form in which prom-client takes values that were counted elsewhere. */
function metric(type: string, name: string, help: string, samples: Sample[]): object {
  const values = samples.map((sample) => ({ labels: {}, ...sample }));
  return { type, name: `handraise_${name}`, help, values, aggregator: 'first' };
}

function timeToAnswer(answers: Tally[]): object {
  const name = 'time_to_answer_seconds';
  const countUpTo = (limit: number): number =>
    answers.reduce((sum, { seconds, count }) => (seconds <= limit ? sum + count : sum), 0);
  const total = answers.reduce((sum, { seconds, count }) => sum + seconds * count, 0);
  return metric('histogram', name, "From a question to a person's answer.", [
    ...ANSWER_BUCKETS.map((limit) => ({
      metricName: `handraise_${name}_bucket`,
      labels: { le: limit === Infinity ? '+Inf' : limit },
      value: countUpTo(limit),
    })),
    { metricName: `handraise_${name}_sum`, value: total },
    { metricName: `handraise_${name}_count`, value: countUpTo(Infinity) },
  ]);
}

let ofProcess: Registry | undefined;

/** Made at the first scrape, since watching the event loop costs a little. */
function processRegistry(): Registry {
  if (ofProcess) return ofProcess;
  ofProcess = new Registry();
  ofProcess.registerMetric(slackCalls);
  collectDefaultMetrics({ register: ofProcess });
  // Gauges that are named like counters, which `promtool` refuses.
  for (const kind of ['handles', 'requests', 'resources']) {
    ofProcess.removeSingleMetric(`nodejs_active_${kind}_total`);
  }
  return ofProcess;
}
