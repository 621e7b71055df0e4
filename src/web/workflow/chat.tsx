import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Card } from '../item/card.tsx';
import { Empty, Pending } from '../parts/states.tsx';
import { stepOf, useKeys } from '../state/keys.ts';
import { useLive } from '../state/live.ts';
import { loadConversation } from './conversation.ts';
import { Entry } from './entry.tsx';

const QUESTIONS_AT_A_TIME = 30;

export function Chat({ workflowId }: { workflowId: string }): VNode {
  const [questions, setQuestions] = useState(QUESTIONS_AT_A_TIME);
  const { data, error } = useLive(
    (signal) => loadConversation(workflowId, questions, signal),
    [workflowId, questions],
    (event) => event.workflowId === workflowId,
  );
  useKeys((event) => focusCard(stepOf(event)));

  if (!data) return <Pending error={error} />;
  if (data.messages.length === 0) {
    return (
      <Empty title="Nothing has been said yet">
        <p>This workflow's questions, answers and corrections appear here.</p>
      </Empty>
    );
  }
  return (
    <section class="chat" aria-label="Chat" tabIndex={0}>
      <div class="stack">
        {data.earlier && (
          <button onClick={() => setQuestions(questions + QUESTIONS_AT_A_TIME)}>
            Show earlier
          </button>
        )}
        {data.messages.map((message) => {
          const item = message.type === 'question' && data.items.get(message.feedbackId ?? '');
          return item ? (
            <Card key={message.id} item={item} />
          ) : (
            <Entry key={message.id} message={message} />
          );
        })}
      </div>
    </section>
  );
}

/** The first step lands on the newest card. */
function focusCard(step: number): boolean {
  if (step === 0) return false;
  const cards = Array.from(document.querySelectorAll<HTMLElement>('.chat .card'));
  const index = cards.findIndex((card) => card.contains(document.activeElement));
  (index < 0 ? cards.at(-1) : cards[index + step])?.focus();
  return true;
}
