import { z } from 'zod';
import {
  newStepSchema,
  reportSchema,
  runPageSchema,
  runSchema,
  startedSchema,
  startSchema,
  stepSchema,
} from '../../core/run/schema.ts';
import { workflowQuerySchema } from '../../core/workflow/schema.ts';
import {
  getRun,
  listRuns,
  listSteps,
  recordStep,
  reportProgress,
  startRun,
} from '../../service/runs.ts';
import { route } from '../route.ts';

export const runRoutes = [
  route({
    method: 'get',
    path: '/v1/runs',
    operationId: 'runs.list',
    summary: 'List runs, by id',
    query: workflowQuerySchema,
    returns: runPageSchema,
    handle: ({ service, actor, query }) => listRuns(service, actor, query),
  }),
  route({
    method: 'get',
    path: '/v1/workflows/{workflowId}/run',
    operationId: 'runs.get',
    summary: "Read a run's progress and history",
    returns: runSchema,
    handle: ({ service, actor, params }) => getRun(service, actor, params.workflowId),
  }),
  route({
    method: 'post',
    path: '/v1/workflows/{workflowId}/run/start',
    operationId: 'runs.start',
    summary: 'Take the lease, to begin or resume a run',
    body: startSchema,
    returns: startedSchema,
    handle: ({ service, actor, params, body }) => startRun(service, actor, params.workflowId, body),
  }),
  route({
    method: 'put',
    path: '/v1/workflows/{workflowId}/run/progress',
    operationId: 'runs.report',
    summary: 'Say what the runner is at, and renew or free its lease',
    body: reportSchema,
    returns: runSchema,
    handle: ({ service, actor, params, body }) =>
      reportProgress(service, actor, params.workflowId, body),
  }),
  route({
    method: 'get',
    path: '/v1/workflows/{workflowId}/run/steps',
    operationId: 'runs.steps',
    summary: "Read every step's whole result, oldest first",
    returns: z.object({ items: z.array(stepSchema) }),
    handle: ({ service, actor, params }) => listSteps(service, actor, params.workflowId),
  }),
  route({
    method: 'post',
    path: '/v1/workflows/{workflowId}/run/steps',
    operationId: 'runs.record',
    summary: 'Record a finished step, under the lease',
    body: newStepSchema,
    returns: runSchema,
    handle: ({ service, actor, params, body }) =>
      recordStep(service, actor, params.workflowId, body),
  }),
];
