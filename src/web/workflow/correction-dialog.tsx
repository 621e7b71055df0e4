import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { Dialog } from '../parts/dialog.tsx';
import { DraftField } from '../parts/draft-field.tsx';
import { useDraft } from '../state/drafts.ts';
import { useOnce } from '../state/live.ts';
import { api } from '../state/session.ts';

interface Props {
  workflowId: string;
  taskId?: string;
  onClose: () => void;
}

export function CorrectionDialog({ workflowId, taskId, onClose }: Props): VNode {
  const { data } = useOnce(() => api.tasks.list(workflowId), [workflowId]);
  const tasks = data?.items ?? [];
  const [typedTask, setTypedTask] = useState(taskId);
  const task = typedTask ?? (tasks.length === 1 ? tasks[0]?.id : undefined) ?? '';
  const issue = useDraft('correction', workflowId, taskId ?? '', 'issue');
  const changes = useDraft('correction', workflowId, taskId ?? '', 'changes');
  const listId = useId();

  async function send(): Promise<void> {
    await api.tasks.correct(workflowId, task.trim(), {
      issue: issue.text ?? '',
      requiredChanges: changes.text?.trim() || undefined,
    });
    issue.set();
    changes.set();
  }

  return (
    <Dialog
      title="Write a correction"
      submit={{ label: 'Send correction', send }}
      onClose={onClose}
    >
      <p class="muted">
        The task's worker gets it in its next round, and cannot finish without it.
      </p>
      <label class="field">
        Task
        <input
          required
          list={listId}
          value={task}
          onInput={(event) => setTypedTask(event.currentTarget.value)}
        />
      </label>
      <datalist id={listId}>
        {tasks.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <DraftField draft={issue} label="What is wrong" required />
      <DraftField draft={changes} label="Required changes (optional)" />
    </Dialog>
  );
}
