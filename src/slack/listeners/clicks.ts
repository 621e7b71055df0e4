import type { ModalView } from '@slack/types';
import { z } from 'zod';
import type { Actor } from '../../core/access.ts';
import { Refusal } from '../../core/errors.ts';
import { type Item, tooLate } from '../../core/feedback/item.ts';
import { canBeAnswered } from '../../core/feedback/respond.ts';
import { requireResponder } from '../../core/policy/responders.ts';
import { requireInsider } from '../../core/task/corrections.ts';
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
import { drawHome } from '../home.ts';
import type { Message } from '../views/blocks.ts';
import { takesDecision } from '../views/controls.ts';
import type { Origin } from '../views/form.ts';
import { handToModal, respondModal } from '../views/modal.ts';
import { noticeModal, renderRefusal } from '../views/notice.ts';
import { referenceIn } from '../views/reference.ts';
import { changesModal, decideModal, editModal } from '../views/review.ts';
import { correctionFormFor } from './corrections.ts';
import { itemFor, labelsAt, stillVisible } from './items.ts';
import { copyOf, redraw, respondAt } from './origins.ts';
import { actorOf, stateSchema, userSchema, valuesSchema } from './payloads.ts';
import { offerSeveral } from './several.ts';

const clickSchema = z.object({
  user: userSchema,
  trigger_id: z.string(),
  container: z.object({
    channel_id: z.string().optional(),
    thread_ts: z.string().optional(),
    is_ephemeral: z.boolean().optional(),
  }),
  response_url: z.string().optional(),
  state: stateSchema.optional(),
  view: z.object({ private_metadata: z.string(), state: stateSchema }).optional(),
  actions: z.tuple([z.looseObject({ action_id: z.string(), block_id: z.string() })]),
});

interface Click {
  slack: SlackContext;
  origin: Origin;
  /** What the control that was used holds. */
  values: string[];
  payload: z.output<typeof clickSchema>;
}

interface ItemClick extends Click {
  actor: Actor;
  item: Item;
}

/** A call to Slack that a click leads to. It is made after the acknowledgement. */
type Afterwards = () => Promise<unknown>;

/** By the first word of a control's action id. */
const ITEM_ACTIONS: Record<string, (click: ItemClick) => Promise<Afterwards | object | void>> = {
  option: (click) => answerWith(click, click.values),
  'send-ticked': (click) => answerWith(click, tickedIn(click)),
  'send-reply': ({ slack, actor, item, values: [ts = ''] }) =>
    sendReplyAsAnswer(slack.service, actor, item.id, ts),
  acknowledge: ({ slack, actor, item }) =>
    acknowledgeFeedback(slack.service, { actor }, item.id, {}),
  dismiss: ({ slack, actor, item }) => dismissFeedback(slack.service, { actor }, item.id, {}),
  respond: (click) =>
    openForm(click, 'answer', takesDecision(click.item) ? decideModal : respondModal),
  approve: ({ slack, actor, item }) =>
    respondToFeedback(slack.service, { actor }, item.id, { decision: 'approve' }),
  reject: ({ slack, actor, item }) =>
    respondToFeedback(slack.service, { actor }, item.id, { decision: 'reject' }),
  edit: (click) => openForm(click, 'answer', editModal),
  changes: (click) => openForm(click, 'answer', changesModal),
  async correct({ slack, actor, item, origin, payload: { trigger_id } }) {
    requireInsider(actor);
    const view = await correctionFormFor(slack, item, origin);
    return () => slack.api.views.open({ trigger_id, view });
  },
  async show({ slack, item, payload }) {
    return async () => respondAt(slack, payload.response_url ?? '', await copyOf(slack, item));
  },
  more(click) {
    const { slack, actor, item, values } = click;
    const [choice, span] = values[0]?.split(' ') ?? [];
    return choice === 'snooze'
      ? snoozeFeedback(slack.service, { actor }, item.id, Number(span))
      : openForm(click, 'hand on', handToModal);
  },
};

const HOME_ACTIONS: Record<string, (click: Click) => Promise<Afterwards>> = {
  page:
    async ({ slack, payload, values }) =>
    () =>
      drawHome(slack, payload.user.id, Number(values[0])),
  async several({ slack, origin, payload, values: [references = ''] }) {
    const { user, trigger_id, actions } = payload;
    const action = actions[0].action_id.endsWith('dismiss') ? 'dismiss' : 'acknowledge';
    const items = await stillVisible(slack, user.id, references.split(','));
    const view = offerSeveral(action, items, origin);
    return () => slack.api.views.open({ trigger_id, view });
  },
};

/** Slack never sends a click again, so it is committed first and acknowledged after. */
export async function onClick(
  slack: SlackContext,
  body: unknown,
  ack: () => Promise<void>,
): Promise<void> {
  const payload = clickSchema.parse(body);
  const values = valuesSchema.parse(payload.actions[0]);
  const click = { slack, origin: originOf(payload), values, payload };
  const afterwards = await apply(click).catch((error): Afterwards => {
    if (!(error instanceof Refusal)) throw error;
    return () =>
      Promise.all([
        tellClicker(click, renderRefusal(error)),
        redraw(slack, payload.user.id, click.origin),
      ]);
  });
  await ack();
  await afterwards?.();
}

async function apply(click: Click): Promise<Afterwards | undefined> {
  const { slack, origin, payload } = click;
  const {
    user,
    actions: [control],
  } = payload;
  const [name = ''] = control.action_id.split(' ');
  const action = ITEM_ACTIONS[name];
  if (!action) return HOME_ACTIONS[name]?.(click);

  const item = await itemFor(slack, user.id, origin, control.block_id);
  const result = await action({ ...click, item, actor: await actorOf(slack, user) });
  if (typeof result === 'function') return result as Afterwards;
  return () => redraw(slack, user.id, origin, item.id);
}

function originOf({ container, view, response_url, actions }: Click['payload']): Origin {
  if (view) return { homeStart: Number(view.private_metadata) };
  // The offer to send a reply is private too, but it stands in the card's own thread.
  const isCopy = container.is_ephemeral && actions[0].action_id !== 'send-reply';
  return isCopy ? { copyUrl: response_url } : { channel: container.channel_id };
}

/** Nobody should type into a form that they could not send, so the same checks come first. */
async function openForm(
  { slack, actor, item, origin, payload }: ItemClick,
  action: string,
  form: (item: Item, origin: Origin) => ModalView,
): Promise<Afterwards> {
  await act(slack.service, { actor }, item.id, [], (draft, actor) => {
    requireResponder(draft.item, actor, action);
    if (!canBeAnswered(draft.item)) throw tooLate(draft.item);
  });
  const view = form(item, origin);
  return () => slack.api.views.open({ trigger_id: payload.trigger_id, view });
}

function tellClicker(
  { slack, origin: { channel }, payload }: Click,
  notice: Message,
): Promise<unknown> {
  const { container, user, trigger_id } = payload;
  const { thread_ts, is_ephemeral } = container;
  return channel
    ? whisper(slack, { channel, threadTs: is_ephemeral ? thread_ts : undefined }, user.id, notice)
    : slack.api.views.open({ trigger_id, view: noticeModal(notice) });
}

async function answerWith({ slack, actor, item }: ItemClick, indexes: string[]): Promise<void> {
  if (indexes.length === 0) throw new Refusal('invalid', 'Choose at least one option, then send.');
  await respondToFeedback(slack.service, { actor }, item.id, {
    selectedOptions: labelsAt(item, indexes),
  });
}

function tickedIn({ item, payload }: ItemClick): string[] {
  return Object.entries((payload.view ?? payload).state?.values ?? {})
    .filter(([blockId]) => referenceIn(blockId).id === item.id)
    .flatMap(([, controls]) => controls['tick'] ?? []);
}
