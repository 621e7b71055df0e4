import type { Actor } from '../core/access.ts';
import { type Change, combine } from '../core/change.ts';
import { Refusal } from '../core/errors.ts';
import { record, report, type Run, runStateOf, start, stepKey } from '../core/run/run.ts';
import type {
  NewStep,
  Report,
  RunPage,
  RunState,
  Start,
  Started,
  Step,
} from '../core/run/schema.ts';
import type { WorkflowQuery } from '../core/workflow/schema.ts';
import { openWorkflow, requireVisible } from './records.ts';
import type { Service } from './service.ts';
import { transact } from './transact.ts';

// Each write here is safe to repeat as it stands, so none needs to remember an idempotency key.

export async function getRun(service: Service, actor: Actor, id: string): Promise<RunState> {
  requireVisible(actor, id);
  return runStateOf(await loadRun(service, id), service.clock());
}

export async function listRuns(
  { store, clock }: Service,
  actor: Actor,
  { limit, cursor }: WorkflowQuery,
): Promise<RunPage> {
  const page = { after: cursor, limit: limit + 1 };
  const found = await store.records.across('run', page, actor.scopes);
  const items = found.slice(0, limit).map((run) => {
    const { history, input, fingerprint, ...summary } = runStateOf(run, clock());
    return summary;
  });
  return { items, nextCursor: found.length > limit ? items.at(-1)?.id : undefined };
}

export async function listSteps(
  service: Service,
  actor: Actor,
  id: string,
): Promise<{ items: Step[] }> {
  requireVisible(actor, id);
  const run = await loadRun(service, id);
  const stored = await Promise.all(
    run.history.map((_, index) => service.store.records.get(stepKey(run, index))),
  );
  return { items: stored.flatMap((one) => one?.step ?? []) };
}

export async function startRun(
  service: Service,
  actor: Actor,
  id: string,
  request: Start,
): Promise<Started> {
  const run = await write(service, actor, id, async () => {
    const { firstUse } = await openWorkflow(service, id);
    const earlier = await findRun(service, id);
    return combine([firstUse, start(id, earlier, actor, request, service.clock())]);
  });
  return { ...run, agentKey: actor.role === 'agent' };
}

export function reportProgress(
  service: Service,
  actor: Actor,
  id: string,
  request: Report,
): Promise<RunState> {
  return write(service, actor, id, async () =>
    report(await loadRun(service, id), actor, request, service.clock()),
  );
}

export function recordStep(
  service: Service,
  actor: Actor,
  id: string,
  request: NewStep,
): Promise<RunState> {
  const { feedbackId } = request.step;
  return write(service, actor, id, async () => {
    const cited = feedbackId ? await service.store.feedback.get(feedbackId) : undefined;
    return record(await loadRun(service, id), actor, request, cited, service.clock());
  });
}

async function write(
  service: Service,
  actor: Actor,
  id: string,
  decide: () => Promise<Change>,
): Promise<RunState> {
  requireVisible(actor, id);
  service.writes.spend(actor);
  await transact(service, async () => ({ change: await decide() }));
  return getRun(service, actor, id);
}

function findRun({ store }: Service, workflowId: string): Promise<Run | undefined> {
  return store.records.get({ kind: 'run', workflowId, name: '' });
}

async function loadRun(service: Service, id: string): Promise<Run> {
  const run = await findRun(service, id);
  if (run) return run;
  throw new Refusal('not_found', `There is no run "${id}". \`handraise runs\` lists them.`);
}
