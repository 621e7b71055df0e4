import type { Duration } from '../client/duration.ts';
import type { Handraise } from '../client/handraise.ts';
import type { Feedback } from '../core/feedback/schema.ts';
import type { Place, Started, Step } from '../core/run/schema.ts';
import type { Team } from './agents.ts';
import type { Definition } from './definition.ts';
import type { Ledger } from './ledger.ts';
import type { Inheritance } from './recorded.ts';
import type { Workspace } from './workspace.ts';

export type RunEvent =
  | { type: 'started'; run: Started }
  | { type: 'calling'; place: Place; call: number }
  | { type: 'step'; step: Step }
  | { type: 'waiting'; item: Feedback }
  | { type: 'warning'; message: string };

/** All that one process needs in order to take a run further. */
export interface Session {
  id: string;
  definition: Definition;
  client: Handraise;
  ledger: Ledger;
  team: Team;
  /** For agents that are commands. */
  env: Record<string, string | undefined>;
  workspace: Workspace;
  inheritance: Inheritance;
  /** How long to wait for a person. */
  timeout?: Duration;
  tell(event: RunEvent): void;
}

/** Ends a run that cannot go on without a person, and that can be resumed. */
export class Halt extends Error {
  constructor(
    readonly outcome: 'dismissed' | 'unanswered',
    reason: string,
  ) {
    super(reason);
  }
}
