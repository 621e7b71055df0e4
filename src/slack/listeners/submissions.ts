import type { ViewResponseAction } from '@slack/bolt';
import type { ModalView } from '@slack/types';
import { z } from 'zod';
import type { Actor } from '../../core/access.ts';
import { Refusal } from '../../core/errors.ts';
import { isOpen, type Item } from '../../core/feedback/item.ts';
import { mayRespond } from '../../core/policy/responders.ts';
import { amendFeedback } from '../../service/actions.ts';
import { KeptAsNote, respondOrNote } from '../../service/replies.ts';
import { withGroups } from '../../service/responders.ts';
import type { SlackContext } from '../context.ts';
import { whisper } from '../delivery/threads.ts';
import { type Carried, noticeModal } from '../views/form.ts';
import { referenceIn } from '../views/reference.ts';
import { confirmSeveralModal } from '../views/several.ts';
import { renderNotice } from '../views/thread.ts';
import { redraw } from './origins.ts';
import { actorOf, itemFor, labelsAt, stateSchema, userSchema } from './payloads.ts';
import { actOnSeveral, stillVisible } from './several.ts';

const submissionSchema = z.object({
  user: userSchema,
  view: z.object({
    callback_id: z.string(),
    private_metadata: z.string().transform((text) => JSON.parse(text) as Carried),
    state: stateSchema,
  }),
});

interface Form extends Carried {
  slack: SlackContext;
  actor: Actor;
  /** What the fields whose names start with this word hold. Blank text is nothing. */
  field: (name: string) => string[];
}

/** Resolves to the view that takes the modal's place. Without one, the modal closes. */
type Handler = (form: Form) => Promise<ModalView | undefined>;

/** By the modal's callback id. */
const FORMS: Record<string, Handler> = {
  respond: onItem(({ slack, actor, field }, item) =>
    respondOrNote(slack.service, actor, item.id, {
      content: field('content')[0],
      selectedOptions: labelsAt(item, field('options')),
    }),
  ),

  'hand-to': onItem(async ({ slack, actor, field }, item) => {
    const [assignee = ''] = field('assignee');
    const taker = await withGroups(slack.service, await slack.people.actor(assignee, {}), item);
    if (!mayRespond(item, taker))
      throw new Refusal('invalid', `That person may not answer ${item.id}. Choose another.`);
    await amendFeedback(slack.service, { actor }, item.id, { assignee });
  }),

  'acknowledge-several': async (form) =>
    actOnSeveral(form.slack, form.actor, 'acknowledge', await chosenIn(form)),

  async 'dismiss-several'(form) {
    const items = await chosenIn(form);
    if (items.some((item) => item.blocking && isOpen(item)))
      return confirmSeveralModal(items, form.origin);
    return actOnSeveral(form.slack, form.actor, 'dismiss', items);
  },

  'dismiss-confirmed': async (form) =>
    actOnSeveral(form.slack, form.actor, 'dismiss', await chosenIn(form)),
};

function onItem(apply: (form: Form, item: Item) => Promise<unknown>): Handler {
  return async (form) => {
    const {
      slack,
      actor,
      origin,
      references: [reference = ''],
    } = form;
    await apply(form, await itemFor(slack, actor.id, origin, reference));
    return undefined;
  };
}

async function chosenIn({ slack, actor, references, field }: Form): Promise<Item[]> {
  const chosen = [...references, ...field('items')];
  if (chosen.length === 0) throw new Refusal('invalid', 'Tick at least one item.');
  const items = await stillVisible(slack, actor.id, chosen);
  if (items.length === chosen.length) return items;
  throw new Refusal(
    'forbidden',
    'Slack did not confirm that you may see all of these, so nothing was changed. Try again shortly.',
  );
}

type Ack = (response?: ViewResponseAction) => Promise<void>;

export async function onSubmit(slack: SlackContext, body: unknown, ack: Ack): Promise<void> {
  const { user, view } = submissionSchema.parse(body);
  const { origin, references } = view.private_metadata;
  const fields = Object.entries(view.state.values);
  const field = (wanted: string): string[] =>
    fields
      .filter(([name]) => name.split(' ')[0] === wanted)
      .flatMap(([name, controls]) => controls[name] ?? [])
      .filter((text) => text.trim());

  let next: ModalView | undefined;
  try {
    const actor = await actorOf(slack, user);
    next = await FORMS[view.callback_id]?.({ slack, actor, origin, references, field });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const lastField = fields.at(-1)?.[0];
    if (lastField && !(error instanceof KeptAsNote)) {
      // The modal stays open, and with it what was typed.
      const message = error.particulars.errors?.[0]?.message ?? error.message;
      return ack({ response_action: 'errors', errors: { [lastField]: message } });
    }
    if (origin.channel) {
      await ack();
      await whisper(slack, { channel: origin.channel }, user.id, renderNotice(error.message));
      return;
    }
    next = noticeModal(renderNotice(error.message));
  }
  await ack(next && { response_action: 'update', view: next });
  await redraw(slack, user.id, origin, referenceIn(references[0] ?? '').id);
}
