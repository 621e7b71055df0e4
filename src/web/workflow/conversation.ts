import type { Feedback } from '../../core/feedback/schema.ts';
import type { Message } from '../../core/workflow/schema.ts';
import { api } from '../state/session.ts';

interface Conversation {
  messages: Message[];
  items: Map<string, Feedback>;
  /** More was said before these. */
  earlier: boolean;
}

/** All that was said since a workflow's last few questions, however many came before them. */
export async function loadConversation(
  workflowId: string,
  questions: number,
  signal: AbortSignal,
): Promise<Conversation> {
  const items = new Map<string, Feedback>();
  let oldest: string | undefined;
  let earlier = false;
  const limit = Math.min(questions + 1, 1000);
  for await (const item of api.feedback.all({ workflowId, limit, signal })) {
    earlier = items.size === questions;
    if (earlier) break;
    items.set(item.id, item);
    oldest = item.id;
  }

  const messages: Message[] = [];
  let cursor = earlier ? await cursorBefore(oldest, signal) : undefined;
  do {
    const page = await api.workflows.messages(workflowId, { cursor, signal });
    messages.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return { messages, items, earlier };
}

async function cursorBefore(feedbackId: string | undefined, signal: AbortSignal): Promise<string> {
  const { items } = await api.events.list({ feedbackId, limit: 1, signal });
  return String((items[0]?.id ?? 1) - 1);
}
