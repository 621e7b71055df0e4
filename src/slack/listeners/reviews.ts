import type { Actor } from '../../core/access.ts';
import { invalid } from '../../core/errors.ts';
import type { Item } from '../../core/feedback/item.ts';
import type { Answer } from '../../core/feedback/requests.ts';
import { withLineEndsOf } from '../../core/workflow/line-ends.ts';
import { noteOnFeedback } from '../../service/actions.ts';
import { KeptAsNote, respondOrNote } from '../../service/replies.ts';
import type { Service } from '../../service/service.ts';

/** Decides a review from a form. `editedContent` is what its editor held, changed or not. */
export async function decide(
  service: Service,
  actor: Actor,
  item: Item,
  typed: Answer,
): Promise<void> {
  const answer = answerIn(typed, item.artifact?.content ?? '');
  try {
    await respondOrNote(service, actor, item.id, answer);
  } catch (error) {
    const { editedContent: content } = answer;
    if (!(error instanceof KeptAsNote) || !content) throw error;
    await noteOnFeedback(service, { actor }, item.id, { content });
    throw new KeptAsNote(error.code, `${error.message} Your edit is kept as a note.`);
  }
}

function answerIn({ decision, content, editedContent }: Answer, draft: string): Answer {
  // Slack's editor changes line ends and outer blanks by itself.
  const essence = (text: string): string => text.replaceAll('\r\n', '\n').trim();
  if (editedContent === undefined) {
    if (decision !== 'edit') return { decision, content };
    throw invalid({
      path: 'editedContent',
      message: 'The draft is blank. Write it, or reject it.',
    });
  }
  if (essence(editedContent) === essence(draft)) {
    return { decision: decision === 'edit' ? 'approve' : decision, content };
  }
  if (decision === 'edit') {
    return { decision, content, editedContent: withLineEndsOf(draft, editedContent) };
  }
  throw invalid({
    path: 'decision',
    message: 'You changed the draft. Choose Edit to approve your version, or undo the change.',
  });
}
