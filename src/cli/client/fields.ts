import type { NewFeedback } from '../../client/resources/feedback.ts';
import { loadEnvironment } from '../../config/environment.ts';
import { misuse } from './input.ts';

/**
 * The flags that `ask` and `review` share. All arrive as text, whatever their types say here: the
 * service reads "5" and "HIGH" as they are meant, and names what it cannot.
 */
export interface ItemFlags extends Pick<
  NewFeedback,
  | 'priority'
  | 'justification'
  | 'blocking'
  | 'assignee'
  | 'metadata'
  | 'template'
  | 'callbackUrl'
  | 'idempotencyKey'
> {
  workflow?: string;
  stage?: number;
  task?: string;
  chain?: string;
  role?: string;
  related?: string[];
  deadline?: string;
  fallback?: string;
}

export function fieldsFrom(flags: ItemFlags): Omit<NewFeedback, 'content'> {
  const { HANDRAISE_WORKFLOW, HANDRAISE_ROLE } = loadEnvironment();
  return {
    priority: flags.priority,
    justification: flags.justification,
    blocking: flags.blocking,
    workflowId: flags.workflow ?? (HANDRAISE_WORKFLOW || undefined),
    stageIndex: flags.stage,
    taskId: flags.task,
    chainId: flags.chain,
    createdByRole: flags.role ?? (HANDRAISE_ROLE || undefined),
    assignee: flags.assignee,
    files: flags.related,
    metadata: flags.metadata,
    deadline: deadlineFrom(flags),
    template: flags.template,
    callbackUrl: flags.callbackUrl,
    idempotencyKey: flags.idempotencyKey,
  };
}

function deadlineFrom({ deadline, fallback }: ItemFlags): NewFeedback['deadline'] {
  if (deadline === undefined) {
    if (fallback !== undefined) throw misuse('--fallback needs a --deadline.');
    return undefined;
  }
  const isTime = /\d[-:/]\d/.test(deadline);
  return isTime ? { at: deadline, fallback } : { in: deadline, fallback };
}
