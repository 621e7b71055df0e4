import { Counter } from 'prom-client';

/** Of the whole process, since Slack's libraries make clients of their own. */
export const slackCalls = new Counter({
  name: 'handraise_slack_calls_total',
  help: "This replica's calls to Slack. The result is ok, Slack's error code, http_STATUS or unreachable.",
  labelNames: ['method', 'result'],
  registers: [],
});
