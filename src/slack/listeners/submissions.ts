import type { ViewResponseAction } from '@slack/bolt';
import { z } from 'zod';
import type { Actor } from '../../core/access.ts';
import { Refusal } from '../../core/errors.ts';
import type { Item } from '../../core/feedback/item.ts';
import { mayRespond } from '../../core/policy/responders.ts';
import { amendFeedback } from '../../service/actions.ts';
import { KeptAsNote, respondOrNote } from '../../service/replies.ts';
import { withGroups } from '../../service/responders.ts';
import type { SlackContext } from '../context.ts';
import { whisper } from '../delivery/threads.ts';
import { type ModalOrigin, noticeModal } from '../views/modal.ts';
import { renderNotice } from '../views/thread.ts';
import { actorOf, itemOf, labelsAt, stateSchema, userSchema } from './payloads.ts';

const submissionSchema = z.object({
  user: userSchema,
  view: z.object({
    callback_id: z.string(),
    private_metadata: z.string().transform((text) => JSON.parse(text) as ModalOrigin),
    state: stateSchema,
  }),
});

interface Form {
  slack: SlackContext;
  actor: Actor;
  item: Item;
  /** What the field of this name holds. Blank text is nothing. */
  field: (name: string) => string[];
}

/** By the modal's callback id. */
const FORMS: Record<string, (form: Form) => Promise<unknown>> = {
  respond: ({ slack, actor, item, field }) =>
    respondOrNote(slack.service, actor, item.id, {
      content: field('content')[0],
      selectedOptions: labelsAt(item, field('options')),
    }),

  async 'hand-to'({ slack, actor, item, field }) {
    const [assignee = ''] = field('assignee');
    const taker = await withGroups(slack.service, await slack.people.actor(assignee, {}), item);
    if (!mayRespond(item, taker))
      throw new Refusal('invalid', `That person may not answer ${item.id}. Choose another.`);
    await amendFeedback(slack.service, { actor }, item.id, { assignee });
  },
};

type Ack = (response?: ViewResponseAction) => Promise<void>;

export async function onSubmit(slack: SlackContext, body: unknown, ack: Ack): Promise<void> {
  const { user, view } = submissionSchema.parse(body);
  const { reference, channel } = view.private_metadata;
  const field = (name: string): string[] =>
    view.state.values[name]?.[name]?.filter((text) => text.trim()) ?? [];

  try {
    const [actor, item] = await Promise.all([actorOf(slack, user), itemOf(slack, reference)]);
    await FORMS[view.callback_id]?.({ slack, actor, item, field });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!(error instanceof KeptAsNote)) {
      // The modal stays open, and with it what was typed.
      const message = error.particulars.errors?.[0]?.message ?? error.message;
      const lastField = Object.keys(view.state.values).at(-1) ?? '';
      return ack({ response_action: 'errors', errors: { [lastField]: message } });
    }
    if (!channel)
      return ack({ response_action: 'update', view: noticeModal(renderNotice(error.message)) });
    await ack();
    await whisper(slack, { channel }, user.id, renderNotice(error.message));
    return;
  }
  await ack();
}
