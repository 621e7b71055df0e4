import { type Change, combine } from '../core/change.ts';
import { holdsGate, unchanged } from '../core/workflow/gate.ts';
import { stepForward } from '../core/workflow/workflow.ts';
import { openWorkflow } from './records.ts';
import type { Service } from './service.ts';

/**
 * Adds the advance of each workflow that was waiting for this change to clear its gate. It is part
 * of the same commit, so no crash or new blocker can come between the two.
 */
export async function withAdvances(service: Service, change: Change): Promise<Change> {
  const freed = change.items?.filter((item) => item.blocking && !holdsGate(item)) ?? [];
  if (freed.length === 0) return change;
  const freedIds = new Set(freed.map(({ id }) => id));

  const advances = [...new Set(freed.map(({ workflowId }) => workflowId))].map(
    async (workflowId): Promise<Change> => {
      const { record: workflow } = await openWorkflow(service, workflowId);
      const guards: Change['guards'] = [
        { kind: 'workflow', workflowId, revision: workflow.revision },
      ];
      if (!workflow.whenClear) return { guards };
      // Without this guard, each of two last answers could leave the advance to the other.
      const gate = await service.store.feedback.gate(workflowId);
      guards.push(unchanged(workflowId, gate));
      const clears = gate.blockedBy.every((id) => freedIds.has(id));
      return { guards, ...(clears && stepForward(workflow, service.clock())) };
    },
  );
  return combine([change, ...(await Promise.all(advances))]);
}
