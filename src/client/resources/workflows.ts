import type { z } from 'zod';
import type {
  Advance,
  MessagePage,
  messageQuerySchema,
  Outline,
  Release,
  WorkflowPage,
  workflowQuerySchema,
  WorkflowState,
} from '../../core/workflow/schema.ts';
import type { Duration } from '../duration.ts';
import { type Patience, poll } from '../polling.ts';
import { type Call, path, type ReadOptions, type WriteOptions } from '../transport.ts';
import { Resource } from './resource.ts';

type MessageFilter = Omit<z.input<typeof messageQuerySchema>, 'cursor'> & {
  cursor?: number | string;
};

export class WorkflowsResource extends Resource {
  /** One page, by id. */
  list(options?: z.input<typeof workflowQuerySchema> & ReadOptions): Promise<WorkflowPage> {
    return this.read('/v1/workflows', options);
  }

  /** With `wait`, it returns as soon as the gate is clear. */
  get(id: string, options?: { wait?: Duration } & ReadOptions): Promise<WorkflowState> {
    return this.read(path`/v1/workflows/${id}`, options);
  }

  /** Waits through restarts until the gate is clear. After a timeout, `blocked` is still true. */
  waitForGate(
    id: string,
    { onUpdate, ...patience }: Patience & { onUpdate?: (workflow: WorkflowState) => void } = {},
  ): Promise<WorkflowState> {
    const read = (call: Call): Promise<WorkflowState> =>
      this.transport.request('GET', path`/v1/workflows/${id}`, call);
    return poll(
      {
        first: read,
        next: (_, call) => read(call),
        isOver: ({ blocked }) => !blocked,
        onState: async (workflow) => onUpdate?.(workflow),
      },
      patience,
    );
  }

  /** Sets the title or the stages. */
  put(id: string, outline: Outline, options?: WriteOptions): Promise<WorkflowState> {
    return this.write('PUT', path`/v1/workflows/${id}`, outline, options);
  }

  /** Leaves the stage `from`. Fails with `blocked` while the gate is held, unless `whenClear`. */
  advance(id: string, advance: Advance, options?: WriteOptions): Promise<WorkflowState> {
    return this.write('POST', path`/v1/workflows/${id}/advance`, advance, options);
  }

  /** Goes back to an earlier stage, by its name or index. */
  goto(
    id: string,
    { stage, reason }: Release & { stage: string | number },
    options?: WriteOptions,
  ): Promise<WorkflowState> {
    const body = { stage: String(stage), reason };
    return this.write('POST', path`/v1/workflows/${id}/goto`, body, options);
  }

  /** Frees the gate from closed items that still hold it. Needs a human key. */
  release(id: string, release: Release, options?: WriteOptions): Promise<WorkflowState> {
    return this.write('POST', path`/v1/workflows/${id}/release`, release, options);
  }

  /** One page of all that was said and decided, in order. */
  messages(id: string, options?: MessageFilter & ReadOptions): Promise<MessagePage> {
    return this.read(path`/v1/workflows/${id}/messages`, options);
  }
}
