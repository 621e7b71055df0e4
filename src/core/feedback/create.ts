import { type Actor, requireInScope } from '../access.ts';
import { invalid } from '../errors.ts';
import { fold, nearest } from '../input/nearest.ts';
import { merge } from '../merge.ts';
import { requireAllowedCallback } from '../policy/callbacks.ts';
import type { Policy } from '../policy/policy.ts';
import { startReminders } from '../policy/reminders.ts';
import { fixRoute } from '../policy/routes.ts';
import { iso } from '../time.ts';
import type { Workflow } from '../workflow/workflow.ts';
import { type Outlet, queueCard } from './delivery.ts';
import { Draft } from './draft.ts';
import { deadlineFrom } from './expiry.ts';
import type { Item } from './item.ts';
import type { NewFeedback } from './requests.ts';
import { requireVerdictOptions } from './review.ts';
import { type FeedbackType, PRIORITIES, type Priority } from './schema.ts';

type Blocking = 'always' | 'by default' | 'on request' | 'never';

const BY_TYPE: Record<FeedbackType, { priority: Priority; blocking: Blocking }> = {
  blocker: { priority: 'critical', blocking: 'always' },
  clarification: { priority: 'medium', blocking: 'by default' },
  review: { priority: 'medium', blocking: 'on request' },
  question: { priority: 'low', blocking: 'on request' },
  idea: { priority: 'low', blocking: 'never' },
};

/** What is asked, with every default but the stage filled in. Two equal asks are the same question. */
export type Ask = Omit<NewFeedback, 'idempotencyKey'> &
  Pick<Item, 'type' | 'priority' | 'blocking' | 'workflowId' | 'createdByRole'>;

type Request = Omit<NewFeedback, 'idempotencyKey'>;

export function completeAsk(written: Request, actor: Actor, policy: Policy): Ask {
  const request = withTemplate(written, policy);
  const type = request.type ?? (request.artifact ? 'review' : 'question');
  const priority = request.priority ?? BY_TYPE[type].priority;
  const workflowId = request.workflowId ?? actor.id;
  requireInScope(actor, workflowId);
  requireJustification(type, priority, request.justification);
  if (request.callbackUrl) requireAllowedCallback(request.callbackUrl, policy.callbacks);
  if (request.multiSelect && !request.context?.options?.length) {
    throw invalid({ path: 'multiSelect', message: 'There is nothing to select. Add options.' });
  }
  if (request.artifact) requireVerdictOptions(request.context?.options ?? [], request.multiSelect);
  return merge(request, {
    type,
    priority,
    blocking: blockingOf(type, request.blocking),
    workflowId,
    createdByRole: request.createdByRole ?? actor.id,
  });
}

function withTemplate(request: Request, { templates }: Policy): Request {
  const name = request.template;
  if (name === undefined) return request;
  const template = Object.entries(templates).find(([known]) => fold(known) === fold(name))?.[1];
  if (!template) {
    const guess = nearest(name, Object.keys(templates));
    const advice = guess ? `Did you mean "${guess}"?` : 'The operator has defined none.';
    throw invalid({ path: 'template', message: `There is no template "${name}". ${advice}` });
  }
  const context = (template.context ?? request.context) && {
    ...template.context,
    ...request.context,
  };
  return { ...template, ...request, context };
}

export function requireJustification(type: FeedbackType, priority: Priority, given?: string): void {
  const usual = BY_TYPE[type].priority;
  if (given || PRIORITIES.indexOf(priority) <= PRIORITIES.indexOf(usual)) return;
  throw invalid({
    path: 'justification',
    message: `The type ${type} is ${usual} by default. Say why this one is ${priority}.`,
  });
}

function blockingOf(type: FeedbackType, requested?: boolean): boolean {
  const rule = BY_TYPE[type].blocking;
  const usual = rule === 'always' || rule === 'by default';
  if (requested === !usual && (rule === 'always' || rule === 'never')) {
    throw invalid({
      path: 'blocking',
      message: `The type ${type} is ${rule} blocking. Leave this out, or use the type question.`,
    });
  }
  return requested ?? usual;
}

interface Circumstances {
  id: string;
  actor: Actor;
  fingerprint: string;
  outlet: Outlet;
  policy: Policy;
  workflow: Pick<Workflow, 'stageIndex' | 'stages'>;
  /** The stored version of the ask's artifact. */
  pinned?: Item['artifact'];
  now: number;
}

export function createItem(
  ask: Ask,
  { id, actor, fingerprint, outlet, policy, workflow, pinned, now }: Circumstances,
): Draft {
  const stageIndex = ask.stageIndex ?? workflow.stageIndex;
  const item: Item = {
    id,
    outcome: 'waiting',
    status: 'pending',
    ...ask,
    stageIndex,
    stage: workflow.stages?.[stageIndex],
    artifact: pinned,
    deadline: ask.deadline && deadlineFrom(ask.deadline, now),
    createdBy: actor.id,
    notes: [],
    delivery: { state: 'off' },
    version: 1,
    createdAt: iso(now),
    updatedAt: iso(now),
    tracking: { revision: 0, fingerprint, mentions: [], remindersSent: 0 },
  };
  const draft = new Draft(item, now).log('feedback.created', actor);
  draft.track({ route: fixRoute(item, policy) });
  if (outlet === 'sandbox') draft.track({ sandbox: true });
  if (outlet !== 'none') queueCard(draft);
  startReminders(draft, policy);
  return draft;
}
