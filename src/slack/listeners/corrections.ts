import type { ModalView } from '@slack/types';
import type { Actor } from '../../core/access.ts';
import { invalid, Refusal } from '../../core/errors.ts';
import type { Item } from '../../core/feedback/item.ts';
import type { NewCorrection } from '../../core/task/schema.ts';
import { type CorrectionThread, pendingIn } from '../../core/task/task.ts';
import { openTask } from '../../service/records.ts';
import { addCorrection, type TaskName } from '../../service/tasks.ts';
import { cardChannel, Viewer } from '../audience.ts';
import type { SlackContext } from '../context.ts';
import { clip } from '../richtext/measure.ts';
import { correctionSavedModal, correctModal } from '../views/correction.ts';
import type { Origin } from '../views/form.ts';

export async function correctionFormFor(
  { service }: SlackContext,
  item: Item,
  origin: Origin,
): Promise<ModalView> {
  const { workflowId, taskId } = taskOf(item);
  const { record } = await openTask(service, workflowId, taskId);
  return correctModal(item, origin, pendingIn(record));
}

export async function correctItemTask(
  slack: SlackContext,
  actor: Actor,
  item: Item,
  request: NewCorrection,
): Promise<ModalView> {
  const thread = { channel: await channelFor(slack, item), ts: item.tracking.card?.ts };
  return save(slack, actor, taskOf(item), request, thread);
}

/** The task must exist: a correction to a mistyped one would wait for ever, unread. */
export async function correctNamedTask(
  slack: SlackContext,
  actor: Actor,
  name: TaskName,
  request: NewCorrection,
): Promise<ModalView> {
  const { workflowId, taskId } = name;
  const thread = await threadFor(slack, actor, name);
  const tasks = thread ? await slack.service.store.records.within('task', workflowId) : [];
  if (!thread || tasks.length === 0) {
    throw invalid({
      path: 'workflowId',
      message: 'No workflow that you can see has this id and a task.',
    });
  }
  if (!tasks.some((task) => task.name === taskId)) {
    const known = clip(tasks.map((task) => task.name).join(', '), 150);
    throw invalid({ path: 'taskId', message: `The workflow has no such task. It has: ${known}` });
  }
  return save(slack, actor, name, request, thread);
}

async function save(
  { service }: SlackContext,
  actor: Actor,
  name: TaskName,
  request: NewCorrection,
  thread: CorrectionThread,
): Promise<ModalView> {
  const { correction } = await addCorrection(service, { actor }, name, request, thread);
  return correctionSavedModal(correction, thread.channel);
}

/**
 * Under the task's latest card, or else beside the workflow's, or with none in the default channel.
 * Undefined if the person cannot read there.
 */
async function threadFor(
  slack: SlackContext,
  actor: Actor,
  { workflowId, taskId }: TaskName,
): Promise<CorrectionThread | undefined> {
  const latest = async (filter: Partial<TaskName>): Promise<Item | undefined> =>
    (await slack.service.store.feedback.list({ ...filter, limit: 1 }, undefined))[0];
  const own = await latest({ workflowId, taskId });
  const item = own ?? (await latest({ workflowId }));
  const viewer = new Viewer(slack, actor.id);
  if (await (item ? viewer.sees(item) : viewer.reads(slack.defaultChannel))) {
    return { channel: await channelFor(slack, item), ts: own?.tracking.card?.ts };
  }
  if (!viewer.unsure) return undefined;
  throw new Refusal('forbidden', 'Slack could not say what you may see. Try again shortly.');
}

function channelFor(slack: SlackContext, item?: Item): Promise<string> {
  return slack.channels.idOf(item ? cardChannel(slack, item) : slack.defaultChannel);
}

function taskOf({ id, workflowId, taskId }: Item): TaskName {
  if (taskId !== undefined) return { workflowId, taskId };
  throw new Refusal('invalid', `${id} belongs to no task. Type /handraise correct, and name one.`);
}
