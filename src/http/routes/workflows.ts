import { z } from 'zod';
import { waitSchema } from '../../core/feedback/queries.ts';
import {
  advanceSchema,
  artifactSchema,
  gotoSchema,
  messagePageSchema,
  messageQuerySchema,
  newVersionSchema,
  outlineSchema,
  releaseSchema,
  versionQuerySchema,
  workflowPageSchema,
  workflowQuerySchema,
  workflowSchema,
} from '../../core/workflow/schema.ts';
import { getArtifact, listArtifacts, putArtifact } from '../../service/artifacts.ts';
import { listMessages } from '../../service/messages.ts';
import {
  advanceWorkflow,
  getWorkflow,
  listWorkflows,
  outlineWorkflow,
  releaseWorkflow,
  returnWorkflow,
} from '../../service/workflows.ts';
import { route } from '../route.ts';

export const workflowRoutes = [
  route({
    method: 'get',
    path: '/v1/workflows',
    operationId: 'workflows.list',
    summary: 'List workflows, by id',
    query: workflowQuerySchema,
    returns: workflowPageSchema,
    handle: ({ service, actor, query }) => listWorkflows(service, actor, query),
  }),
  route({
    method: 'put',
    path: '/v1/workflows/{workflowId}',
    operationId: 'workflows.put',
    summary: "Set a workflow's title or stages",
    body: outlineSchema,
    returns: workflowSchema,
    handle: ({ service, caller, params, body }) =>
      outlineWorkflow(service, caller, params.workflowId, body),
  }),
  route({
    method: 'get',
    path: '/v1/workflows/{workflowId}',
    operationId: 'workflows.get',
    summary: 'Read a workflow, or wait until its gate is clear',
    query: waitSchema.pick({ wait: true }),
    returns: workflowSchema,
    handle: ({ service, actor, params, query, c }) =>
      getWorkflow(service, actor, params.workflowId, query, c.req.raw.signal),
  }),
  route({
    method: 'post',
    path: '/v1/workflows/{workflowId}/advance',
    operationId: 'workflows.advance',
    summary: 'Go on to the next stage, through the gate',
    body: advanceSchema,
    returns: workflowSchema,
    statuses: { 200: 'Advanced.', 202: 'It will advance when the gate clears.' },
    async handle({ service, caller, params, body, c }) {
      const workflow = await advanceWorkflow(service, caller, params.workflowId, body);
      return c.json(workflow, body.whenClear && workflow.stageIndex === body.from ? 202 : 200);
    },
  }),
  route({
    method: 'post',
    path: '/v1/workflows/{workflowId}/goto',
    operationId: 'workflows.goto',
    summary: 'Go back to an earlier stage',
    body: gotoSchema,
    returns: workflowSchema,
    handle: ({ service, caller, params, body }) =>
      returnWorkflow(service, caller, params.workflowId, body),
  }),
  route({
    method: 'post',
    path: '/v1/workflows/{workflowId}/release',
    operationId: 'workflows.release',
    summary: 'Free the gate from closed items that still hold it (people only)',
    body: releaseSchema,
    returns: workflowSchema,
    handle: ({ service, caller, params, body }) =>
      releaseWorkflow(service, caller, params.workflowId, body),
  }),
  route({
    method: 'get',
    path: '/v1/workflows/{workflowId}/messages',
    operationId: 'workflows.messages',
    summary: 'Read all that was said and decided, in order',
    query: messageQuerySchema,
    returns: messagePageSchema,
    handle: ({ service, actor, params, query }) =>
      listMessages(service, actor, params.workflowId, query),
  }),
  route({
    method: 'get',
    path: '/v1/workflows/{workflowId}/artifacts',
    operationId: 'artifacts.list',
    summary: "List a workflow's artifacts, without their content",
    returns: z.object({ items: z.array(artifactSchema.omit({ content: true })) }),
    handle: ({ service, actor, params }) => listArtifacts(service, actor, params.workflowId),
  }),
  route({
    method: 'put',
    path: '/v1/workflows/{workflowId}/artifacts/{name}',
    operationId: 'artifacts.put',
    summary: "Store an artifact's next version",
    body: newVersionSchema,
    returns: artifactSchema,
    handle: ({ service, actor, params, body }) => putArtifact(service, actor, params, body.content),
  }),
  route({
    method: 'get',
    path: '/v1/workflows/{workflowId}/artifacts/{name}',
    operationId: 'artifacts.get',
    summary: 'Read a version of an artifact',
    query: versionQuerySchema,
    returns: artifactSchema,
    handle: ({ service, actor, params, query }) =>
      getArtifact(service, actor, params, query.version),
  }),
];
