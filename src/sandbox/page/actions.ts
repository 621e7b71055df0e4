import { z } from 'zod';
import type { Control } from '../layout/controls.ts';
import type { Client, Surface } from '../people/client.ts';

const entry = z.object({ blockId: z.string(), actionId: z.string(), values: z.array(z.string()) });
type Entry = z.infer<typeof entry>;

export const pageAction = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('use'),
    on: z.union([z.object({ channel: z.string(), ts: z.string() }), z.object({ id: z.string() })]),
    control: entry,
    form: z.array(entry),
  }),
  z.object({ type: z.literal('submit'), form: z.array(entry) }),
  z.object({ type: z.literal('closeModal') }),
  z.object({ type: z.literal('openHome') }),
  z.object({
    type: z.literal('write'),
    channel: z.string(),
    threadTs: z.string().optional(),
    broadcast: z.boolean().optional(),
    text: z.string().trim().min(1).max(40_000),
  }),
]);

/** Does what the person at the page did. */
export async function perform(
  client: Client,
  action: z.infer<typeof pageAction>,
): Promise<unknown> {
  switch (action.type) {
    case 'use': {
      const { messages, views } = client.workspace;
      const { on, control, form } = action;
      const surface = 'ts' in on ? messages.find(on, client.user.id) : views.find(on.id);
      if (!surface) throw new Error('That is no longer there.');
      fill(client, surface, form);
      return client.use(surface, locate(client, surface, control), control.values);
    }
    case 'submit':
      fill(client, client.requireModal(), action.form);
      return client.submit();
    case 'closeModal':
      return client.closeModal();
    case 'openHome':
      return client.openHome();
    case 'write': {
      const { channel, threadTs, broadcast, text } = action;
      if (!/^\/[\w-]+(\s|$)/.test(text))
        return client.write({ channel, threadTs, broadcast }, text);
      if (threadTs) throw new Error("An app's commands do not work in threads.");
      return client.command(text, channel);
    }
  }
}

function fill(client: Client, surface: Surface, form: Entry[]): void {
  for (const entry of form) client.enter(surface, locate(client, surface, entry), entry.values);
}

function locate(client: Client, surface: Surface, { blockId, actionId }: Entry): Control {
  const control = client
    .form(surface)
    .find((each) => each.blockId === blockId && each.actionId === actionId);
  if (!control) throw new Error('That has just changed. Look again.');
  return control;
}
