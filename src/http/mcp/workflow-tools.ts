import { z } from 'zod';
import { identifier } from '../../core/input/fields.ts';
import { newCorrectionSchema, newRoundSchema, remedySchema } from '../../core/task/schema.ts';
import { advanceSchema, versionQuerySchema } from '../../core/workflow/schema.ts';
import { getArtifact } from '../../service/artifacts.ts';
import { withKey } from '../../service/idempotency.ts';
import {
  addCorrection,
  addressCorrection,
  completeTask,
  getTask,
  startIteration,
} from '../../service/tasks.ts';
import { advanceWorkflow, getWorkflow } from '../../service/workflows.ts';
import { retryKey, tool, waitOf } from './tool.ts';
import { gateView, PAGE_OF_TEXT, pendingView } from './views.ts';

const workflowId = identifier.describe("An item's `workflowId`.");
const taskName = { workflowId, taskId: identifier };

export const workflowTools = [
  tool({
    name: 'gate_wait',
    title: "Wait for a workflow's gate",
    description:
      "Wait until no item blocks a workflow. Call it before a step that must not start while people still owe an answer. While `blocked` is true, call it again; `blockedBy` lists the items. A clear gate is not a yes: read each item's answer with feedback_wait.",
    input: z.object({ workflowId, wait: waitOf(25) }),
    readOnly: true,
    run: async ({ workflowId, wait }, { service, actor, signal }) =>
      gateView(await getWorkflow(service, actor, workflowId, { wait }, signal)),
  }),
  tool({
    name: 'gate_advance',
    title: 'Go on to the next stage',
    description:
      'Move a workflow on to its next stage, once the work of this one is done. It fails with the code "blocked" while an item holds the gate; then call gate_wait.',
    input: z.object({ workflowId, ...advanceSchema.shape }),
    run: async ({ workflowId, ...request }, { service, caller }) =>
      gateView(await advanceWorkflow(service, caller, workflowId, request)),
  }),
  tool({
    name: 'artifact_read',
    title: 'Read a reviewed draft',
    description:
      'Read the approved text of an artifact, with any edits that a person made. A long one comes in pages: while there is a `nextOffset`, call again with it as `offset`.',
    input: z.object({
      workflowId,
      name: identifier,
      version: versionQuerySchema.shape.version.describe('A number. Default: `approved`.'),
      offset: z.int().min(0).default(0),
    }),
    readOnly: true,
    async run({ version = 'approved', offset, ...name }, { service, actor }) {
      const artifact = await getArtifact(service, actor, name, version);
      const characters = Array.from(artifact.content);
      const end = offset + PAGE_OF_TEXT;
      const nextOffset = end < characters.length ? end : undefined;
      return { ...artifact, content: characters.slice(offset, end).join(''), nextOffset };
    },
  }),
  tool({
    name: 'task_start',
    title: 'Start a round of work',
    description:
      'Call this as you begin, or begin again, on a task. It returns the corrections that people want made, oldest first. Make each one, then report it with correction_address.',
    input: z.object({ ...taskName, ...newRoundSchema.shape, idempotencyKey: retryKey }),
    async run({ workflowId, taskId, idempotencyKey, ...request }, { service, caller }) {
      const starter = withKey(caller, idempotencyKey);
      const { round } = await startIteration(service, starter, { workflowId, taskId }, request);
      const { iteration, agentId, corrections } = round;
      return { iteration, agentId, ...pendingView(corrections) };
    },
  }),
  tool({
    name: 'task_complete',
    title: 'Complete a task',
    description:
      'Mark a task as done. It fails with the code "corrections_pending" while any correction is unaddressed; then call correction_list.',
    input: z.object(taskName),
    async run(name, { service, caller }) {
      const task = await completeTask(service, caller, name);
      return { ...task, ...pendingView(task.corrections) };
    },
  }),
  tool({
    name: 'correction_list',
    title: 'List pending corrections',
    description:
      "The ten oldest of a task's pending corrections; `pending` counts them all. People can add one at any time, so look again during long work.",
    input: z.object(taskName),
    readOnly: true,
    async run(name, { service, actor }) {
      const task = await getTask(service, actor, name);
      return { ...task, ...pendingView(task.corrections) };
    },
  }),
  tool({
    name: 'correction_address',
    title: 'Report a correction as made',
    description:
      'Say what you changed to meet a correction, after you have changed it. If you cannot meet it, ask with feedback_create instead.',
    input: z.object({ ...taskName, number: z.int().min(1), ...remedySchema.shape }),
    async run({ number, how, ...name }, { service, caller }) {
      const { status } = await addressCorrection(service, caller, name, number, { how });
      return { number, status };
    },
  }),
  tool({
    name: 'correction_relay',
    title: 'Pass a correction to a worker',
    description:
      "For an agent that directs others: record what the worker on a task must put right. It is marked as relayed, and cannot supersede a person's own.",
    input: z.object({ ...taskName, ...newCorrectionSchema.shape, idempotencyKey: retryKey }),
    async run({ workflowId, taskId, idempotencyKey, ...request }, { service, caller }) {
      const relayer = withKey(caller, idempotencyKey);
      const { correction } = await addCorrection(service, relayer, { workflowId, taskId }, request);
      const { number, status, relayed } = correction;
      return { number, status, relayed };
    },
  }),
];
