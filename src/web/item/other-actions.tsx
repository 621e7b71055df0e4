import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Feedback } from '../../core/feedback/schema.ts';
import type { Action } from '../state/action.ts';
import { api } from '../state/session.ts';
import { CorrectionDialog } from '../workflow/correction-dialog.tsx';
import { DismissDialog } from './dismiss-dialog.tsx';

/** What can be done with an item besides answering it. */
export function OtherActions({ item, run }: { item: Feedback; run: Action['run'] }): VNode {
  const [dialog, setDialog] = useState<'dismiss' | 'correct'>();
  const close = (): void => setDialog(undefined);
  const { id, workflowId, taskId, delivery } = item;
  const open = item.outcome === 'waiting';

  return (
    <div class="buttons other-actions">
      {open && (
        <>
          <button
            class="quiet"
            data-key="a"
            onClick={() => run(() => api.feedback.acknowledge(id))}
          >
            Acknowledge
          </button>
          <button class="quiet" onClick={() => setDialog('dismiss')}>
            Dismiss
          </button>
        </>
      )}
      {taskId && (
        <button class="quiet" onClick={() => setDialog('correct')}>
          Correct
        </button>
      )}
      {delivery.url && (
        <a href={delivery.url} target="_blank" rel="noopener noreferrer">
          Open in Slack
        </a>
      )}
      {dialog === 'dismiss' && (
        <DismissDialog
          items={[item]}
          send={(note) => api.feedback.dismiss(id, { note })}
          onClose={close}
        />
      )}
      {dialog === 'correct' && (
        <CorrectionDialog workflowId={workflowId} taskId={taskId} onClose={close} />
      )}
    </div>
  );
}
