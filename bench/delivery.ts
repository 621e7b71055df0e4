import { setTimeout as sleep } from 'node:timers/promises';
import { withAlertmanager } from './alertmanager.ts';
import { question } from './question.ts';
import { figure, median, percentile, report } from './report.ts';
import { call, withService } from './servers.ts';

const WARM_UP = 10;
const MEASURED = 61;
/** Each gets a request every two of these, which is slower than a channel's pace of one a second. */
const GAP = 550;

/** From a POST until Slack's stand-in has the post, beside a peer that stores nothing. */
export function delivery(): Promise<void> {
  return withService((service) =>
    withAlertmanager(async (peer) => {
      const ours: number[] = [];
      const theirs: number[] = [];
      for (let turn = 0; turn < WARM_UP + MEASURED; turn++) {
        const mark = `case${turn}of${MEASURED}`;
        const body = question(mark);
        const alert = JSON.stringify([
          { labels: { alertname: mark }, annotations: { question: body } },
        ]);
        await sleep(GAP);
        ours.push(await service.doorstep.time(mark, () => call(service, '/v1/feedback', body)));
        await sleep(GAP);
        theirs.push(await peer.doorstep.time(mark, () => call(peer, '/api/v2/alerts', alert)));
      }
      for (const times of [ours, theirs]) times.splice(0, WARM_UP);

      report(
        ['ms', 'Handraise', 'Alertmanager'],
        [{ name: `median of ${MEASURED}`, ours: median(ours), baseline: median(theirs) }],
        { atMost: 2 },
      );
      const [slow, theirSlow] = [ours, theirs].map((times) => figure(percentile(times, 90)));
      console.log(`90th percentiles: ${slow} and ${theirSlow}.`);
    }),
  );
}
