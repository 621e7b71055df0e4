import type { VNode } from 'preact';
import type { WorkflowState } from '../../core/workflow/schema.ts';

export function Stages({ workflow: { stages, stageIndex } }: { workflow: WorkflowState }): VNode {
  if (!stages) return <p class="muted">Stage {stageIndex}</p>;
  return (
    <ol class="stages" aria-label="Stages">
      {stages.map((stage, index) => (
        <li
          key={stage}
          class={index < stageIndex ? 'passed' : undefined}
          aria-current={index === stageIndex ? 'step' : undefined}
        >
          {stage}
        </li>
      ))}
    </ol>
  );
}
