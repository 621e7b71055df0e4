import { z } from 'zod';
import type { Actor } from '../../core/access.ts';
import { Refusal } from '../../core/errors.ts';
import { type Item, tooLate } from '../../core/feedback/item.ts';
import { canBeAnswered } from '../../core/feedback/respond.ts';
import { acknowledgeFeedback, dismissFeedback, respondToFeedback } from '../../service/actions.ts';
import { sendReplyAsAnswer } from '../../service/replies.ts';
import type { SlackContext } from '../context.ts';
import { whisper } from '../delivery/threads.ts';
import { respondModal } from '../views/modal.ts';
import { referenceIn } from '../views/reference.ts';
import { renderNotice } from '../views/thread.ts';
import { actorOf, itemOf, labelsAt, stateSchema, userSchema, valuesSchema } from './payloads.ts';

const clickSchema = z.object({
  user: userSchema,
  trigger_id: z.string(),
  container: z.object({
    channel_id: z.string(),
    thread_ts: z.string().optional(),
    is_ephemeral: z.boolean().optional(),
  }),
  state: stateSchema.optional(),
  actions: z.tuple([z.looseObject({ action_id: z.string(), block_id: z.string() })]),
});

interface Click {
  slack: SlackContext;
  actor: Actor;
  item: Item;
  /** What the control that was used holds. */
  values: string[];
  payload: z.output<typeof clickSchema>;
}

/** A call to Slack that a click leads to. It is made after the acknowledgement. */
type Afterwards = () => Promise<unknown>;

const ACTIONS: Record<string, (click: Click) => Promise<Afterwards | object | void>> = {
  option: (click) => answerWith(click, click.values),
  'send-ticked': (click) => answerWith(click, tickedIn(click)),
  'send-reply': ({ slack, actor, item, values: [ts = ''] }) =>
    sendReplyAsAnswer(slack.service, actor, item.id, ts),
  acknowledge: ({ slack, actor, item }) =>
    acknowledgeFeedback(slack.service, { actor }, item.id, {}),
  dismiss: ({ slack, actor, item }) => dismissFeedback(slack.service, { actor }, item.id, {}),
  async respond({ slack, item, payload }) {
    if (!canBeAnswered(item)) throw tooLate(item);
    const view = respondModal(item, payload.container.channel_id);
    return () => slack.api.views.open({ trigger_id: payload.trigger_id, view });
  },
};

/** Slack never sends a click again, so it is committed first and acknowledged after. */
export async function onClick(
  slack: SlackContext,
  body: unknown,
  ack: () => Promise<void>,
): Promise<void> {
  const payload = clickSchema.parse(body);
  const [control] = payload.actions;
  const action = ACTIONS[control.action_id.split(' ')[0] ?? ''];
  if (!action) return ack();

  let afterwards: unknown;
  try {
    const [actor, item] = await Promise.all([
      actorOf(slack, payload.user),
      itemOf(slack, control.block_id),
    ]);
    afterwards = await action({ slack, actor, item, values: valuesSchema.parse(control), payload });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { channel_id: channel, thread_ts, is_ephemeral } = payload.container;
    const place = { channel, threadTs: is_ephemeral ? thread_ts : undefined };
    afterwards = () => whisper(slack, place, payload.user.id, renderNotice(error.message));
  }
  await ack();
  if (typeof afterwards === 'function') await afterwards();
}

async function answerWith({ slack, actor, item }: Click, indexes: string[]): Promise<void> {
  if (indexes.length === 0) throw new Refusal('invalid', 'Choose at least one option, then send.');
  await respondToFeedback(slack.service, { actor }, item.id, {
    selectedOptions: labelsAt(item, indexes),
  });
}

function tickedIn({ item, payload }: Click): string[] {
  return Object.entries(payload.state?.values ?? {})
    .filter(([blockId]) => referenceIn(blockId).id === item.id)
    .flatMap(([, controls]) => controls['tick'] ?? []);
}
