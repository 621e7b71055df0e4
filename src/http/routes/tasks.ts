import { z } from 'zod';
import {
  correctionSchema,
  newCorrectionSchema,
  newRoundSchema,
  remedySchema,
  roundSchema,
  taskSchema,
} from '../../core/task/schema.ts';
import {
  addCorrection,
  addressCorrection,
  completeTask,
  getTask,
  listTasks,
  startIteration,
} from '../../service/tasks.ts';
import { route } from '../route.ts';

const CREATED_OR_REPLAYED = { 201: 'Created.', 200: 'A repeat: what the first request made.' };

export const taskRoutes = [
  route({
    method: 'get',
    path: '/v1/workflows/{workflowId}/tasks',
    operationId: 'tasks.list',
    summary: "List a workflow's tasks",
    returns: z.object({ items: z.array(taskSchema) }),
    handle: ({ service, actor, params }) => listTasks(service, actor, params.workflowId),
  }),
  route({
    method: 'get',
    path: '/v1/workflows/{workflowId}/tasks/{taskId}',
    operationId: 'tasks.get',
    summary: 'Read a task, with all its corrections',
    returns: taskSchema,
    handle: ({ service, actor, params }) => getTask(service, actor, params),
  }),
  route({
    method: 'post',
    path: '/v1/workflows/{workflowId}/tasks/{taskId}/corrections',
    operationId: 'tasks.correct',
    summary: 'Tell a worker what to put right',
    body: newCorrectionSchema,
    returns: correctionSchema,
    statuses: CREATED_OR_REPLAYED,
    async handle({ service, caller, params, body, c }) {
      const { correction, created } = await addCorrection(service, caller, params, body);
      return c.json(correction, created ? 201 : 200);
    },
  }),
  route({
    method: 'post',
    path: '/v1/workflows/{workflowId}/tasks/{taskId}/iterations',
    operationId: 'tasks.iterate',
    summary: 'Start a round, and get the pending corrections as a brief',
    body: newRoundSchema,
    returns: roundSchema,
    statuses: CREATED_OR_REPLAYED,
    async handle({ service, caller, params, body, c }) {
      const { round, created } = await startIteration(service, caller, params, body);
      return c.json(round, created ? 201 : 200);
    },
  }),
  route({
    method: 'post',
    path: '/v1/workflows/{workflowId}/tasks/{taskId}/corrections/{number}/address',
    operationId: 'tasks.address',
    summary: 'Say how a correction was dealt with',
    body: remedySchema,
    returns: correctionSchema,
    handle: ({ service, caller, params, body }) =>
      addressCorrection(service, caller, params, Number(params.number), body),
  }),
  route({
    method: 'post',
    path: '/v1/workflows/{workflowId}/tasks/{taskId}/complete',
    operationId: 'tasks.complete',
    summary: 'Complete a task that has no pending correction',
    body: z.object({}),
    returns: taskSchema,
    handle: ({ service, caller, params }) => completeTask(service, caller, params),
  }),
];
