import type { ArtifactState } from '../../core/workflow/schema.ts';
import { path, type ReadOptions, type WriteOptions } from '../transport.ts';
import { Resource } from './resource.ts';

export class ArtifactsResource extends Resource {
  /** A workflow's artifacts, without their content. */
  list(
    workflowId: string,
    options?: ReadOptions,
  ): Promise<{ items: Omit<ArtifactState, 'content'>[] }> {
    return this.read(path`/v1/workflows/${workflowId}/artifacts`, options);
  }

  /** The latest version, unless another is named. */
  get(
    workflowId: string,
    name: string,
    options?: { version?: number | 'approved' } & ReadOptions,
  ): Promise<ArtifactState> {
    return this.read(path`/v1/workflows/${workflowId}/artifacts/${name}`, options);
  }

  /** Stores the next version. */
  put(
    workflowId: string,
    name: string,
    version: { content: string },
    options?: WriteOptions,
  ): Promise<ArtifactState> {
    return this.write('PUT', path`/v1/workflows/${workflowId}/artifacts/${name}`, version, options);
  }
}
