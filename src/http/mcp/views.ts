import type { Feedback } from '../../core/feedback/schema.ts';
import { count } from '../../core/input/fields.ts';
import type { Correction } from '../../core/task/schema.ts';
import type { WorkflowState } from '../../core/workflow/schema.ts';

const EXCERPT = 300;
const LATEST_NOTES = 10;
const FIRST_HOLDERS = 50;
const FIRST_CORRECTIONS = 10;
/** About five thousand tokens. */
export const PAGE_OF_TEXT = 20_000;

/** An item for a model: what people wrote is whole, and what the agent itself sent is short. */
export function itemView(item: Feedback): object {
  const { id, outcome, context, artifact, response, notes } = item;
  const editFits = (response?.editedContent?.length ?? 0) <= PAGE_OF_TEXT;
  const options = context?.options?.map(({ label }) => ({ label }));
  const lead = { id, outcome, next: nextStep(item, editFits) };
  return {
    ...lead,
    ...item,
    content: excerpt(item.content),
    context: options && { options },
    artifact: artifact && { name: artifact.name, version: artifact.version },
    response: editFits ? response : { ...response, editedContent: undefined },
    notes: notes
      .slice(-LATEST_NOTES)
      .map((note) => (note.fromAgent ? { ...note, content: excerpt(note.content) } : note)),
    earlierNotes: notes.length > LATEST_NOTES ? notes.length - LATEST_NOTES : undefined,
  };
}

export function rowView(item: Feedback): object {
  const { id, outcome, status, type, priority, workflowId, createdBy, createdAt, response } = item;
  return {
    id,
    outcome,
    status,
    type,
    priority,
    workflowId,
    createdBy,
    createdAt,
    content: excerpt(item.content),
    response: response && { content: excerpt(response.content), decision: response.decision },
  };
}

export function gateView(workflow: WorkflowState): object {
  const holders = workflow.blockedBy.length;
  return { ...workflow, holders, blockedBy: workflow.blockedBy.slice(0, FIRST_HOLDERS) };
}

/** Only what is still to be done, and no more of it than can be worked on at once. */
export function pendingView(corrections: Correction[]): object {
  const pending = corrections.filter(({ status }) => status === 'pending');
  return { pending: pending.length, corrections: pending.slice(0, FIRST_CORRECTIONS) };
}

function excerpt(text: string): string {
  if (text.length <= EXCERPT) return text;
  const start = text.slice(0, EXCERPT).replace(/\p{Cs}$/u, '');
  return `${start}… [cut: ${count(text.length)} characters in all]`;
}

function nextStep(item: Feedback, editFits: boolean): string {
  const { outcome, response, dismissal, deadline } = item;
  switch (outcome) {
    case 'waiting':
      return `${whyStillWaiting(item)} Call feedback_wait with this id. Do not ask again, and do not assume an answer.`;
    case 'answered':
      return 'A person answered. Act on `response`.';
    case 'approved':
      if (response?.decision !== 'edit') return 'A person approved it. Go ahead.';
      return editFits
        ? 'A person approved it with edits. Use `response.editedContent` in place of your draft.'
        : 'A person approved it with edits. Read their text with artifact_read, and use it in place of your draft.';
    case 'refused':
      return response?.decision === 'changes'
        ? 'Not approved. Make the changes in `response.content`, then ask for another review.'
        : 'A person rejected it. Do not go ahead.';
    case 'unanswered':
      if (dismissal?.reason === 'withdrawn') return 'It was withdrawn. No answer will come.';
      return dismissal?.reason === 'expired' && deadline?.fallback
        ? 'Nobody answered in time. This is not an approval: do only what `deadline.fallback` says.'
        : 'It closed without an answer. This is not an approval: do not do what needed one.';
  }
}

function whyStillWaiting({ delivery, notes }: Feedback): string {
  if (notes.at(-1)?.fromAgent === false) {
    return 'A person added a note, which is not the answer. If it asks you something, reply with feedback_note.';
  }
  return delivery.state === 'failed'
    ? 'It has reached nobody yet (see `delivery`), and is being retried. Tell your user if you can.'
    : 'No answer yet, which is normal: people take minutes or hours.';
}
