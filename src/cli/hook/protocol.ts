import { z } from 'zod';
import type { Verdict } from '../../client/adapters/approval.ts';

const eventSchema = z.object({ hook_event_name: z.enum(['PreToolUse', 'PermissionRequest']) });
export type HookEvent = z.output<typeof eventSchema>['hook_event_name'];

const requestSchema = eventSchema.extend({
  tool_name: z.string().min(1),
  tool_input: z.record(z.string(), z.unknown()),
  cwd: z.string().optional(),
  session_id: z.string().optional(),
});
export type HookRequest = z.output<typeof requestSchema>;

const questionSchema = z.object({
  question: z.string(),
  header: z.string().optional(),
  options: z.array(z.object({ label: z.string(), description: z.string().optional() })),
  multiSelect: z.boolean().optional(),
});
export type Question = z.output<typeof questionSchema>;

export interface Decision extends Verdict {
  /** Replaces the tool's whole input. */
  updatedInput?: object;
}

export function eventIn(input: unknown): HookEvent {
  return read(eventSchema, input).hook_event_name;
}

export function requestIn(input: unknown): HookRequest {
  return read(requestSchema, input);
}

export function questionsIn({ tool_input }: HookRequest): Question[] {
  return read(z.object({ questions: z.array(questionSchema).min(1) }), tool_input).questions;
}

/** Not `parseInput`: that would refuse the fields that Claude Code adds, and tidy what is to run. */
function read<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new Error(`The input is not what Claude Code sends.\n${z.prettifyError(result.error)}`);
}

export function outputFor(hookEventName: HookEvent, decision: Decision): object {
  const { approved, reason, updatedInput } = decision;
  const behavior = approved ? 'allow' : 'deny';
  const verdict =
    hookEventName === 'PreToolUse'
      ? { permissionDecision: behavior, permissionDecisionReason: reason, updatedInput }
      : { decision: approved ? { behavior, updatedInput } : { behavior, message: reason } };
  return { hookSpecificOutput: { hookEventName, ...verdict } };
}
