export { HandraiseError } from './client/errors.ts';
export { type AskOptions, Handraise } from './client/handraise.ts';
export { batchHuman } from './client/humans/batch.ts';
export { type HumanCallback, type HumanContext, NoAnswerError } from './client/humans/callback.ts';
export { type AskHuman, Coordinator } from './client/humans/coordinator.ts';
export { slackHuman } from './client/humans/slack.ts';
export { terminalHuman } from './client/humans/terminal.ts';
export type { NewFeedback } from './client/resources/feedback.ts';
export type { AskResult } from './client/result.ts';
export type { HandraiseOptions } from './client/settings.ts';
export type { WaitOptions } from './client/waiting.ts';
export type { LogEvent } from './core/events.ts';
export type { Feedback } from './core/feedback/schema.ts';
export type { Correction, TaskState as Task } from './core/task/schema.ts';
export type {
  ArtifactState as Artifact,
  WorkflowState as Workflow,
} from './core/workflow/schema.ts';
export type { HandraiseRouter } from './http/trpc/router.ts';
export type { RunState as Run } from './core/run/schema.ts';
export type { AgentContext, AgentFunction } from './runner/agents.ts';
export { run } from './runner/lazy.ts';
export type { RunOptions, RunResult } from './runner/run.ts';
export type { RunEvent } from './runner/session.ts';
