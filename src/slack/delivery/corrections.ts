import type { Job, JobResult, WorkOf } from '../../core/jobs.ts';
import { correctionPosted } from '../../service/tasks.ts';
import type { SlackContext } from '../context.ts';
import { failureOf } from '../failures.ts';
import { renderCorrection } from '../views/correction.ts';
import { shrinkingIfRefused } from './outbox.ts';
import { postOnce } from './threads.ts';

/** Posts in the correction's thread. With none, or a deleted one, its message starts a thread. */
export async function postCorrection(
  slack: SlackContext,
  job: Job<WorkOf<'post-correction'>>,
): Promise<JobResult> {
  const { workflowId, taskId, number, status } = job.work;
  const task = await slack.service.store.records.get({ kind: 'task', workflowId, name: taskId });
  const correction = task?.corrections.find((one) => one.number === number);
  const thread = task?.threads?.[number];
  if (!task || !correction || !thread) return 'skipped';

  const { channel, ts } = thread;
  const send = (threadTs?: string): Promise<string | undefined> =>
    shrinkingIfRefused((scale) =>
      postOnce(
        slack,
        job,
        { channel, threadTs },
        renderCorrection(task, correction, status, scale),
      ),
    ).catch((error) => {
      // A channel of the sandbox's, from a trial, will never be found in Slack.
      if (['thread_not_found', 'channel_not_found'].includes(failureOf(error)?.code ?? ''))
        return undefined;
      throw error;
    });
  if (ts && (await send(ts))) return 'done';

  const own = await send();
  if (own) await correctionPosted(slack.service, job.work, number, { channel, ts: own });
  else slack.service.log.error({ channel }, "A correction's channel is gone. Its news is dropped.");
  return 'done';
}
