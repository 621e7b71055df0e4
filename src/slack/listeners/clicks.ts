import type { ModalView } from '@slack/types';
import { z } from 'zod';
import type { Actor } from '../../core/access.ts';
import { Refusal } from '../../core/errors.ts';
import { type Item, tooLate } from '../../core/feedback/item.ts';
import { canBeAnswered } from '../../core/feedback/respond.ts';
import { requireResponder } from '../../core/policy/responders.ts';
import {
  acknowledgeFeedback,
  act,
  dismissFeedback,
  respondToFeedback,
  snoozeFeedback,
} from '../../service/actions.ts';
import { sendReplyAsAnswer } from '../../service/replies.ts';
import type { SlackContext } from '../context.ts';
import { whisper } from '../delivery/threads.ts';
import type { Message } from '../views/blocks.ts';
import { handToModal, noticeModal, respondModal } from '../views/modal.ts';
import { referenceIn } from '../views/reference.ts';
import { renderRefusal } from '../views/thread.ts';
import { actorOf, itemOf, labelsAt, stateSchema, userSchema, valuesSchema } from './payloads.ts';

const clickSchema = z.object({
  user: userSchema,
  trigger_id: z.string(),
  container: z.object({
    channel_id: z.string().optional(),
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
  respond: (click) => openForm(click, 'answer', respondModal),
  more(click) {
    const { slack, actor, item, values } = click;
    const [choice, span] = values[0]?.split(' ') ?? [];
    return choice === 'snooze'
      ? snoozeFeedback(slack.service, { actor }, item.id, Number(span))
      : openForm(click, 'hand on', handToModal);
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
    afterwards = () => tellClicker(slack, payload, renderRefusal(error));
  }
  await ack();
  if (typeof afterwards === 'function') await afterwards();
}

/** Nobody should type into a form that they could not send, so the same checks come first. */
async function openForm(
  { slack, actor, item, payload }: Click,
  action: string,
  form: (item: Item, channel?: string) => ModalView,
): Promise<Afterwards> {
  await act(slack.service, { actor }, item.id, [], (draft, actor) => {
    requireResponder(draft.item, actor, action);
    if (!canBeAnswered(draft.item)) throw tooLate(draft.item);
  });
  const view = form(item, payload.container.channel_id);
  return () => slack.api.views.open({ trigger_id: payload.trigger_id, view });
}

function tellClicker(
  slack: SlackContext,
  { container, user, trigger_id }: Click['payload'],
  notice: Message,
): Promise<unknown> {
  const { channel_id: channel, thread_ts, is_ephemeral } = container;
  return channel
    ? whisper(slack, { channel, threadTs: is_ephemeral ? thread_ts : undefined }, user.id, notice)
    : slack.api.views.open({ trigger_id, view: noticeModal(notice) });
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
