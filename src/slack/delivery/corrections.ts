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

  const { channel } = thread;
  const send = (threadTs?: string): Promise<string> =>
    shrinkingIfRefused((scale) =>
      postOnce(
        slack,
        job,
        { channel, threadTs },
        renderCorrection(task, correction, status, scale),
      ),
    );
  try {
    if (thread.ts) {
      await send(thread.ts);
      return 'done';
    }
  } catch (error) {
    if (failureOf(error)?.code !== 'thread_not_found') throw error;
  }
  await correctionPosted(slack.service, job.work, number, { channel, ts: await send() });
  return 'done';
}
