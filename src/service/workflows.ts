import type { Actor } from '../core/access.ts';
import { type Change, combine } from '../core/change.ts';
import type { Wait } from '../core/feedback/queries.ts';
import { release } from '../core/workflow/release.ts';
import type {
  Advance,
  Goto,
  Outline,
  Release,
  WorkflowPage,
  WorkflowQuery,
  WorkflowState,
} from '../core/workflow/schema.ts';
import { advance, goBack, outline, stateOf, type Workflow } from '../core/workflow/workflow.ts';
import { type Caller, runOnce } from './idempotency.ts';
import { loadHolders, noSuch, openWorkflow, requireVisible } from './records.ts';
import { withGroups } from './responders.ts';
import type { Service } from './service.ts';
import { workflowTopic } from './waiters.ts';

type WorkflowAction<Input> = (
  service: Service,
  caller: Caller,
  id: string,
  input: Input,
) => Promise<WorkflowState>;

/** The workflow, at once or when its gate is clear. */
export async function getWorkflow(
  service: Service,
  actor: Actor,
  id: string,
  { wait }: Wait = {},
  signal?: AbortSignal,
): Promise<WorkflowState> {
  requireVisible(actor, id);
  const watch = wait ? service.waiters.watch(workflowTopic(id), wait, signal) : undefined;
  try {
    let state = await readState(service, id);
    while (state.blocked && (await watch?.next())) state = await readState(service, id);
    return state;
  } finally {
    watch?.end();
  }
}

export async function listWorkflows(
  { store }: Service,
  actor: Actor,
  { limit, cursor }: WorkflowQuery,
): Promise<WorkflowPage> {
  const found = await store.records.across(
    'workflow',
    { after: cursor, limit: limit + 1 },
    actor.scopes,
  );
  const page = found.slice(0, limit);
  const states = page.map(async (workflow) =>
    stateOf(workflow, await store.feedback.gate(workflow.workflowId)),
  );
  return {
    items: await Promise.all(states),
    nextCursor: found.length > limit ? page.at(-1)?.workflowId : undefined,
  };
}

export const outlineWorkflow: WorkflowAction<Outline> = (service, caller, id, request) =>
  actOn(service, caller, id, ['outline', request], async (workflow, now) =>
    outline(workflow, caller.actor, request, now),
  );

export const advanceWorkflow: WorkflowAction<Advance> = (service, caller, id, request) =>
  actOn(service, caller, id, ['advance', request], async (workflow, now) =>
    advance(workflow, await service.store.feedback.gate(id), caller.actor, request, now),
  );

export const returnWorkflow: WorkflowAction<Goto> = (service, caller, id, request) =>
  actOn(service, caller, id, ['goto', request], async (workflow, now) =>
    goBack(workflow, caller.actor, request, now),
  );

export const releaseWorkflow: WorkflowAction<Release> = (service, caller, id, request) =>
  actOn(service, caller, id, ['release', request], async (_, now) => {
    const holders = await loadHolders(service, id);
    return release(id, holders, await withGroups(service, caller.actor, ...holders), request, now);
  });

async function actOn(
  service: Service,
  caller: Caller,
  id: string,
  request: unknown[],
  rule: (workflow: Workflow, now: number) => Promise<Change>,
): Promise<WorkflowState> {
  requireVisible(caller.actor, id);
  await runOnce<object>(service, caller, {
    request: [id, ...request],
    subject: () => id,
    replay: async () => ({}),
    async decide() {
      const { record, firstUse } = await openWorkflow(service, id);
      return { change: combine([firstUse, await rule(record, service.clock())]) };
    },
  });
  return readState(service, id);
}

async function readState({ store }: Service, workflowId: string): Promise<WorkflowState> {
  // The gate first: if it has cleared, the stage that is read after it has moved on too.
  const gate = await store.feedback.gate(workflowId);
  const workflow = await store.records.get({ kind: 'workflow', workflowId, name: '' });
  if (!workflow) throw noSuch('workflow', workflowId);
  return stateOf(workflow, gate);
}
