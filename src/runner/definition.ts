import { listed, paragraphs } from '../core/markdown.ts';
import type { AgentRole } from '../core/run/schema.ts';
import {
  type Commands,
  type Loop,
  loopSchema,
  type Rules,
  type StageFile,
  type TaskFile,
} from './schema.ts';

type Checker = 'rules' | 'reviewer' | 'redteam' | 'qa' | 'critic';

export interface Stage {
  /** Also the id of the task that takes its corrections. */
  name: string;
  artifact: string;
  /** Absent in a stage that only applies its rules. */
  worker?: { role: 'developer' | 'actor'; prompt: string };
  /** Data that the worker's result must hold. */
  result?: StageFile['result'];
  /** In the order in which they run. */
  checks: Checker[];
  critic?: string;
  rules?: Rules;
  files?: string[];
  needsFiles?: string[];
  review: boolean;
  maxIterations: number;
  /** Where a replan leads, unless its critic names a stage. */
  backTo?: string;
  /** It runs only if an earlier stage picks it, or a later one sends the work back to it. */
  optional?: boolean;
}

/** What a task and a pipeline both come down to. */
export interface Definition {
  id?: string;
  title?: string;
  stages: Stage[];
  /** The marks that a reviewer, a red team and QA are held to. */
  loop: Loop;
  maxReplans: number;
  needsInput?: boolean;
  /** It carries on from the artifacts that an earlier run left in the workflow. */
  follows?: boolean;
  commands: Commands;
}

export function taskDefinition(task: TaskFile): Definition {
  const { id, title, loop = loopSchema.parse({ enabled: false }), agents = {} } = task;
  const checks = [
    loop.require_reviewer && 'reviewer',
    loop.require_redteam && 'redteam',
    loop.require_qa && 'qa',
  ] as const;
  const stage: Stage = {
    name: id,
    artifact: 'work.md',
    worker: { role: 'developer', prompt: assignmentOf(task) },
    checks: loop.enabled ? checks.filter((check) => check !== false) : [],
    review: true,
    maxIterations: loop.max_iterations,
  };
  return { id, title, stages: [stage], loop, maxReplans: 0, commands: agents };
}

export function stageNamed({ stages }: Definition, name: string): Stage {
  const stage = stages.find((one) => one.name === name);
  if (!stage) throw new Error(`The run has recorded a stage "${name}" that it does not have.`);
  return stage;
}

export function stagesBefore({ stages }: Definition, stage: Stage): Stage[] {
  return stages.slice(0, stages.indexOf(stage));
}

export function rolesIn({ stages }: Definition): AgentRole[] {
  const roles = stages.flatMap(({ worker, checks }) => [worker?.role, ...checks]);
  return [...new Set(roles)].filter((role) => role !== undefined && role !== 'rules');
}

function assignmentOf(task: TaskFile): string {
  const { acceptance_criteria: criteria = [] } = task;
  return paragraphs(
    task.title,
    task.agent_type && `Role: ${task.agent_type}`,
    task.task_type && `Kind of task: ${task.task_type}`,
    task.prompt.trim(),
    task.output_contract && `## What to hand back\n\n${task.output_contract.trim()}`,
    criteria.length > 0 && listed('## Acceptance criteria', criteria),
  );
}
