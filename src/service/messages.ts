import type { Actor } from '../core/access.ts';
import { detailOf, MESSAGE_EVENTS, messageOf } from '../core/workflow/messages.ts';
import type { MessagePage, MessageQuery } from '../core/workflow/schema.ts';
import type { Service } from './service.ts';
import { getWorkflow } from './workflows.ts';

/** All that was said and decided in a workflow, in order. */
export async function listMessages(
  service: Service,
  actor: Actor,
  workflowId: string,
  { limit, cursor }: MessageQuery,
): Promise<MessagePage> {
  const { store } = service;
  await getWorkflow(service, actor, workflowId);
  const found = await store.events.list(
    { workflowId, cursor, limit: limit + 1, types: MESSAGE_EVENTS },
    undefined,
  );
  const events = found.slice(0, limit);

  const items = await loadEach(
    events.map((event) => event.feedbackId),
    (id) => store.feedback.get(id),
  );
  const tasks = await loadEach(
    events.map((event) => detailOf(event, 'taskId')),
    (name) => store.records.get({ kind: 'task', workflowId, name }),
  );
  const messages = events.map((event) =>
    messageOf({
      event,
      item: items.get(event.feedbackId),
      task: tasks.get(detailOf(event, 'taskId')),
    }),
  );
  return {
    items: messages.filter((message) => message !== undefined),
    nextCursor: found.length > limit ? String(events.at(-1)?.id) : undefined,
  };
}

async function loadEach<Value>(
  names: (string | undefined)[],
  load: (name: string) => Promise<Value>,
): Promise<Map<string | undefined, Value>> {
  const distinct = [...new Set(names)].filter((name) => name !== undefined);
  return new Map(
    await Promise.all(distinct.map(async (name) => [name, await load(name)] as const)),
  );
}
