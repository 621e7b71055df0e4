import type { VNode } from 'preact';
import type { Decision } from '../../core/feedback/schema.ts';
import { DECISION_WORDS } from '../../core/feedback/words.ts';
import type { Message } from '../../core/workflow/schema.ts';
import { Remark } from '../item/remark.tsx';
import { Link } from '../parts/link.tsx';
import { Time } from '../parts/time.tsx';
import { dismissalDeed } from '../words.ts';

/** Anything in a chat that is not a card. */
export function Entry({ message }: { message: Message }): VNode {
  const { type, at, author, authorName, content, feedbackId, selectedOptions, decision } = message;
  if (type === 'stage') {
    return (
      <p class="milestone">
        <span>
          Moved to <b>{message.stage ?? `stage ${message.stageIndex}`}</b>
          {content && `: ${content}`} · <Time of={at} />
        </span>
      </p>
    );
  }

  const verdict = decision === undefined ? undefined : [DECISION_WORDS[decision as Decision]];
  return (
    <Remark
      author={authorName ?? author}
      deed={
        <>
          {deedOf(message)} {feedbackId && <Link to={{ item: feedbackId }}>{feedbackId}</Link>}
        </>
      }
      at={at}
      content={content}
      chosen={selectedOptions ?? verdict}
      tone={toneOf(message)}
    />
  );
}

function deedOf({ type, taskId, correction, reason }: Message): string {
  const deeds: Partial<Record<Message['type'], string>> = {
    question: 'asked',
    answer: 'answered',
    note: 'noted on',
    dismissal: dismissalDeed(reason),
    correction: `wrote correction ${correction} for ${taskId}`,
    correction_addressed: `addressed correction ${correction} for ${taskId}`,
    release: 'released the gate',
  };
  return deeds[type] ?? type;
}

function toneOf({ type, decision }: Message): 'success' | 'warning' | 'danger' | undefined {
  if (decision === 'changes' || decision === 'reject') return 'danger';
  if (type === 'correction' || type === 'release') return 'warning';
  return type === 'answer' ? 'success' : undefined;
}
