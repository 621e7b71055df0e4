import type { Actor } from '../core/access.ts';
import { combine, type Guard } from '../core/change.ts';
import { invalid, Refusal } from '../core/errors.ts';
import { type Ask, completeAsk, createItem } from '../core/feedback/create.ts';
import { feedbackId } from '../core/feedback/id.ts';
import type { Item } from '../core/feedback/item.ts';
import type { NewFeedback } from '../core/feedback/requests.ts';
import type { Feedback, Priority } from '../core/feedback/schema.ts';
import { count } from '../core/input/fields.ts';
import { merge } from '../core/merge.ts';
import { submitForReview } from '../core/workflow/artifact.ts';
import { type Caller, fingerprintOf, runOnce } from './idempotency.ts';
import { loadItem } from './items.ts';
import { handOver } from './read.ts';
import { loadArtifact, openTask, openWorkflow } from './records.ts';
import type { Service } from './service.ts';
import type { Decision } from './transact.ts';

interface Created {
  item: Item;
  created: boolean;
}

/** `created` is false for a repeat, which gets the item that the first request made. */
export async function createFeedback(
  service: Service,
  caller: Caller,
  { idempotencyKey = caller.idempotencyKey, ...request }: NewFeedback,
): Promise<{ item: Feedback; created: boolean }> {
  const { actor } = caller;
  if (caller.idempotencyKey !== undefined && caller.idempotencyKey !== idempotencyKey) {
    throw invalid({ path: 'idempotencyKey', message: 'It differs from the header. Send one.' });
  }

  const { item, created } = await runOnce<Created>(
    service,
    { actor, idempotencyKey },
    {
      request: ['create', request],
      subject: ({ item }) => item.id,
      replay: async (id) => ({ item: await loadItem(service, id, actor), created: false }),
      decide: () =>
        decideCreate(
          service,
          actor,
          completeAsk(request, actor, service.policy),
          idempotencyKey === undefined,
        ),
    },
  );
  return { item: await handOver(service, actor, item), created };
}

/** With no idempotency key to go by, an equal item that is still open is taken to be the same one. */
async function decideCreate(
  service: Service,
  actor: Actor,
  ask: Ask,
  seekTwin: boolean,
): Promise<Decision<Created>> {
  const { store, policy, outlet } = service;
  const { workflowId, taskId, artifact: draft } = ask;
  const { record: workflow, firstUse } = await openWorkflow(service, workflowId);
  const fingerprint = fingerprintOf([
    merge(ask, { stageIndex: ask.stageIndex ?? workflow.stageIndex }),
  ]);
  const twin = seekTwin && (await store.feedback.openTwin(actor.id, fingerprint));
  if (twin) return { item: twin, created: false, change: {} };

  const guards = await requireRoom(service, actor, ask.priority);
  if (seekTwin) guards.push({ kind: 'no-open-twin', createdBy: actor.id, fingerprint });
  // Or it could land in a stage that the workflow left a moment ago, as if the gate had been clear.
  if (ask.blocking) guards.push({ kind: 'workflow', workflowId, revision: workflow.revision });

  const now = service.clock();
  const task = taskId === undefined ? undefined : await openTask(service, workflowId, taskId);
  const stored = draft && (await loadArtifact(service, workflowId, draft.name));
  const review =
    stored &&
    submitForReview(stored.artifact, stored.latest, { content: draft.content, by: actor, now });

  const id = feedbackId(await store.feedback.reserveNumber());
  const circumstances = {
    id,
    actor,
    fingerprint,
    outlet,
    policy,
    workflow,
    pinned: review?.pinned,
    now,
  };
  const { item, change } = createItem(ask, circumstances).finish();
  return {
    item,
    created: true,
    change: combine([{ guards }, task?.firstUse ?? firstUse, review?.change ?? {}, change]),
  };
}

/** Counted per priority, so that a pile of ideas never keeps a blocker out. */
async function requireRoom(service: Service, actor: Actor, priority: Priority): Promise<Guard[]> {
  const { maxOpen } = service.limits;
  if (maxOpen === 0) return [];
  if ((await service.store.feedback.countOpen(actor.id, priority)) >= maxOpen) {
    const message = `This key has reached its limit of ${count(maxOpen)} open ${priority} items (HANDRAISE_MAX_OPEN). Withdraw some, or wait for answers.`;
    throw new Refusal('too_many_open', message, { retryAfter: 60 });
  }
  return [{ kind: 'room', createdBy: actor.id, priority, maxOpen }];
}
