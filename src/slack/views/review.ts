import type { InputBlock, ModalView } from '@slack/types';
import type { Item } from '../../core/feedback/item.ts';
import { DECISIONS } from '../../core/feedback/schema.ts';
import { count } from '../../core/input/fields.ts';
import { widthOf } from '../richtext/measure.ts';
import { context, plain, section } from './blocks.ts';
import { bylineOf } from './card.ts';
import { EDITOR_LIMIT, form, input, type Origin, textArea } from './form.ts';
import { about, recapOf } from './modal.ts';
import { noticeModal } from './notice.ts';
import { DECISION_LOOKS } from './wording.ts';

export function editModal(item: Item, origin: Origin): ModalView {
  const editor = editorFor(item);
  if (!editor) return noticeModal({ text: '', blocks: [section(whereToEdit(item))] });
  return form(
    'edit',
    { title: `Edit ${item.id}`, submit: 'Save and approve' },
    about(item, origin),
    [context(plain(bylineOf(item))), editor],
  );
}

export function changesModal(item: Item, origin: Origin): ModalView {
  return form('changes', { title: 'Request changes', submit: 'Send' }, about(item, origin), [
    ...recapOf(item),
    input('content', 'What should change?', textArea({ focus_on_load: true })),
  ]);
}

/** Every decision in one form, for a review whose card has lost its buttons. */
export function decideModal(item: Item, origin: Origin): ModalView {
  const editor = editorFor(item);
  const options = DECISIONS.filter((decision) => editor ?? decision !== 'edit').map((decision) => ({
    text: plain(DECISION_LOOKS[decision].label),
    value: decision,
  }));
  return form('decide', { title: `Review ${item.id}`, submit: 'Send' }, about(item, origin), [
    ...recapOf(editor ? { ...item, artifact: undefined } : item),
    editor ? { ...editor, optional: true } : section(whereToEdit(item)),
    input('decision', 'Decision', { type: 'radio_buttons', options }),
    input('content', 'Comment', textArea(), {
      optional: true,
      hint: plain('Needed to request changes.'),
    }),
  ]);
}

/** None for a draft that would have to be cut: saving it would approve the stump. */
function editorFor({ artifact }: Item): InputBlock | undefined {
  const draft = artifact?.content ?? '';
  if (draft.length > EDITOR_LIMIT || widthOf(draft) > EDITOR_LIMIT) return undefined;
  const hint = plain(
    `Slack's editor holds ${count(EDITOR_LIMIT)} characters. For more, use handraise inbox.`,
  );
  return input('editedContent', 'Draft', textArea({ initial_value: draft || undefined }), { hint });
}

function whereToEdit({ id }: Item): string {
  return [
    "*This draft is too long for Slack's editor.* Edit it whole:",
    "• in Handraise's inbox, in a browser",
    '• in a terminal, with `handraise inbox`',
    `• through the API: \`POST /v1/feedback/${id}/respond\` with the decision \`edit\` and \`editedContent\``,
    'Or request changes, and the agent makes them.',
  ].join('\n');
}
