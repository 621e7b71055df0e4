import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Actor } from '../../core/access.ts';
import { idempotencyKeySchema } from '../../core/feedback/requests.ts';
import { duration } from '../../core/input/fields.ts';
import { SECOND } from '../../core/time.ts';
import type { Caller } from '../../service/idempotency.ts';
import type { Service } from '../../service/service.ts';

interface Call {
  service: Service;
  actor: Actor;
  caller: Caller;
  /** Says that the client hung up. */
  signal: AbortSignal;
}

export interface Tool<Input = unknown> {
  name: string;
  title: string;
  /** Written for a model. */
  description: string;
  input: z.ZodType<Input>;
  /** The simplest way to write `input`, if the model need not be shown every way. */
  shown?: z.ZodType;
  readOnly?: true;
  run(input: Input, call: Call): Promise<object>;
}

/** Infers the handler's types from the schema. */
export function tool<Input>(definition: Tool<Input>): Tool {
  return definition as Tool;
}

/** Clients give a call about a minute. */
export const LONGEST_WAIT = 50 * SECOND;

export function waitOf(usualSeconds: number): z.ZodType<number> {
  return duration
    .transform((span) => Math.min(span, LONGEST_WAIT))
    .default(usualSeconds * SECOND)
    .describe(`Seconds to wait, up to 50. Default: ${usualSeconds}.`);
}

export const retryKey = idempotencyKeySchema
  .optional()
  .describe('Any text of your own. A call that is repeated with the same one takes effect once.');

/** Some clients pass the model only the text, and others only the structure. */
export function resultOf(data: object, { isError = false } = {}): CallToolResult {
  const text = JSON.stringify(data);
  return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text), isError };
}
