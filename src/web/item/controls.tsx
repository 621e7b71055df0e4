import type { ComponentChildren, VNode } from 'preact';
import type { Answer } from '../../core/feedback/requests.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { Problem } from '../parts/states.tsx';
import { Review } from '../review/review.tsx';
import { useAction } from '../state/action.ts';
import { useItemDraft } from '../state/drafts.ts';
import { api } from '../state/session.ts';
import { AnswerForm } from './answer-form.tsx';
import { Leftover } from './leftover.tsx';
import { OtherActions } from './other-actions.tsx';

/** The part of a card that takes input. It owns the typed text, which outlives the item's close. */
export function Controls({
  item,
  children,
}: {
  item: Feedback;
  children: ComponentChildren;
}): VNode {
  const reply = useItemDraft(item, 'reply');
  const edit = useItemDraft(item, 'edit');
  const { busy, error, run } = useAction();
  const content = reply.text?.trim() ? reply.text : undefined;
  const answerable = !item.response && !item.erasedAt && item.dismissal?.reason !== 'withdrawn';

  const answer = (choice: Answer): void =>
    run(async () => {
      await api.feedback.respond(item.id, { content, ...choice });
      reply.set();
      edit.set();
    });
  const note = (): void =>
    run(async () => {
      await api.feedback.note(item.id, { content: content ?? '' });
      reply.set();
    });
  const form = <AnswerForm item={item} reply={reply} edit={edit} answer={answer} note={note} />;

  return (
    <>
      {item.artifact && (
        <Review item={item} artifact={item.artifact} edit={answerable ? edit : undefined} />
      )}
      {children}
      <fieldset class="stack" aria-busy={busy}>
        {item.outcome === 'waiting' && form}
        {item.outcome !== 'waiting' && answerable && (
          <details open={content !== undefined || undefined}>
            <summary>Answer anyway</summary>
            {form}
          </details>
        )}
        {!answerable && !busy && (
          <>
            <Leftover draft={reply} what="reply" onNote={note} />
            <Leftover draft={edit} what="edit" />
          </>
        )}
        <Problem error={error} />
        <OtherActions item={item} run={run} />
      </fieldset>
    </>
  );
}
