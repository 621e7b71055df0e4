import type { ViewResponseAction } from '@slack/bolt';
import type { ModalView } from '@slack/types';
import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import { KeptAsNote } from '../../service/replies.ts';
import type { SlackContext } from '../context.ts';
import { whisper } from '../delivery/threads.ts';
import type { Carried } from '../views/form.ts';
import { noticeModal, renderNotice } from '../views/notice.ts';
import { referenceIn } from '../views/reference.ts';
import { FORMS } from './forms.ts';
import { redraw } from './origins.ts';
import { actorOf, stateSchema, userSchema } from './payloads.ts';

const submissionSchema = z.object({
  user: userSchema,
  view: z.object({
    callback_id: z.string(),
    private_metadata: z.string().transform((text) => JSON.parse(text) as Carried),
    state: stateSchema,
  }),
});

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
      const { path = '', message = error.message } = error.particulars.errors?.[0] ?? {};
      const at = path in view.state.values ? path : lastField;
      return ack({ response_action: 'errors', errors: { [at]: message } });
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
