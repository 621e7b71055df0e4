import type { ViewResponseAction } from '@slack/bolt';
import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import { respondOrNote } from '../../service/replies.ts';
import type { SlackContext } from '../context.ts';
import { whisper } from '../delivery/threads.ts';
import type { ModalOrigin } from '../views/modal.ts';
import { renderNotice } from '../views/thread.ts';
import { actorOf, itemOf, labelsAt, stateSchema, userSchema } from './payloads.ts';

const submissionSchema = z.object({
  user: userSchema,
  view: z.object({
    private_metadata: z.string().transform((text) => JSON.parse(text) as ModalOrigin),
    state: stateSchema,
  }),
});

type Ack = (response?: ViewResponseAction) => Promise<void>;

export async function onSubmit(slack: SlackContext, body: unknown, ack: Ack): Promise<void> {
  const { user, view } = submissionSchema.parse(body);
  const { reference, channel } = view.private_metadata;
  const field = (name: string): string[] => view.state.values[name]?.[name] ?? [];

  try {
    const [actor, item] = await Promise.all([actorOf(slack, user), itemOf(slack, reference)]);
    const content = field('content').find((text) => text.trim());
    await respondOrNote(slack.service, actor, item.id, {
      content,
      selectedOptions: labelsAt(item, field('options')),
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // Unless the text was kept as a note, the modal stays open, and with it what was typed.
    if (!channel || !['already_resolved', 'withdrawn'].includes(error.code)) {
      const message = error.particulars.errors?.[0]?.message ?? error.message;
      return ack({ response_action: 'errors', errors: { content: message } });
    }
    await ack();
    await whisper(slack, { channel }, user.id, renderNotice(error.message));
    return;
  }
  await ack();
}
