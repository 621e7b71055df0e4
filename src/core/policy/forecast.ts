import type { Actor } from '../access.ts';
import type { Change } from '../change.ts';
import { completeAsk, createItem } from '../feedback/create.ts';
import { audienceOf, cardPosted } from '../feedback/delivery.ts';
import { Draft } from '../feedback/draft.ts';
import { feedbackId } from '../feedback/id.ts';
import { isOpen, type Item } from '../feedback/item.ts';
import type { NewFeedback } from '../feedback/requests.ts';
import { newWorkflow } from '../workflow/workflow.ts';
import { decideDue, dueAt } from './due.ts';
import type { Policy } from './policy.ts';
import { quietUntil } from './quiet.ts';

export interface Happening {
  at: number;
  what: 'card' | 'reminder' | 'thread reminder' | 'direct message' | 'page' | 'expiry';
  who: string[];
}

/** All that a template or a priority may need from the agent. */
export const AGENTS_PART = {
  content: '?',
  justification: '?',
  context: { options: [{ label: '?' }] },
};

/** The item that the key `key` would get by asking this. Nothing is stored. */
export function imagineItem(request: NewFeedback, key: string, policy: Policy, now: number): Draft {
  const actor: Actor = { kind: 'key', id: key, role: 'agent', via: 'api' };
  const circumstances = { id: feedbackId(0), actor, fingerprint: '', policy, now };
  const ask = completeAsk(request, actor, policy);
  const workflow = newWorkflow(ask.workflowId, now);
  return createItem(ask, { ...circumstances, workflow, outlet: 'slack' });
}

/** What becomes of a new item that nobody touches, by the service's own rules. It may never end. */
export function* forecast(created: Draft, policy: Policy): Generator<Happening> {
  const { item: asked, change } = created.finish();
  const { now } = created;
  const hushed = quietUntil(asked, policy, now) ? 'quiet hours' : undefined;
  yield { at: now, what: 'card', who: hushed ? [] : audienceOf(asked) };
  yield* messagesIn(change, now);

  const posting = new Draft(asked, now);
  cardPosted(posting, { channel: '', ts: '', url: '', from: asked, found: false, hushed });
  let item: Item | undefined = posting.finish().item;
  for (let at = dueAt(item); item && at !== undefined; at = item && dueAt(item)) {
    const due: Change = decideDue([item], policy, new Map(), at).change;
    item = due.items?.[0];
    if (item && !isOpen(item)) yield { at, what: 'expiry', who: [] };
    else yield* messagesIn(due, at);
  }
}

function* messagesIn({ jobs = [] }: Change, at: number): Generator<Happening> {
  for (const { work } of jobs) {
    if (work.kind === 'remind')
      yield { at, what: work.loud ? 'reminder' : 'thread reminder', who: work.notify };
    if (work.kind === 'dm') yield { at, what: 'direct message', who: [work.to] };
    if (work.kind === 'page') yield { at, what: 'page', who: [`pagerduty:${work.pager}`] };
  }
}
