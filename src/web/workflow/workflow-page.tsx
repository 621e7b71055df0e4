import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Link } from '../parts/link.tsx';
import { Pending } from '../parts/states.tsx';
import { useLive } from '../state/live.ts';
import { api } from '../state/session.ts';
import { Chat } from './chat.tsx';
import { CorrectionDialog } from './correction-dialog.tsx';
import { Gate } from './gate.tsx';
import { Run } from './run.tsx';
import { Stages } from './stages.tsx';

export function WorkflowPage({ id }: { id: string }): VNode {
  const [correcting, setCorrecting] = useState(false);
  const { data: workflow, error } = useLive(
    (signal) => api.workflows.get(id, { signal }),
    [id],
    (event) => event.workflowId === id,
  );
  if (!workflow) return <Pending error={error} />;

  return (
    <div class="workflow-page">
      <header class="page-header">
        <div class="line">
          <h1 class="clipped">{workflow.title || id}</h1>
          <Link to={{ workflowId: id, status: 'all' }}>Items</Link>
          <button onClick={() => setCorrecting(true)}>Write a correction</button>
        </div>
        {/* What concerns the workflow as a whole stands here, and stays in view above the chat. */}
        <Stages workflow={workflow} />
        <Run workflowId={id} />
        {workflow.blocked && <Gate workflow={workflow} />}
      </header>
      <Chat workflowId={id} />
      {correcting && <CorrectionDialog workflowId={id} onClose={() => setCorrecting(false)} />}
    </div>
  );
}
