import type { Feedback, Note } from '../core/feedback/schema.ts';
import { type Patience, poll } from './polling.ts';
import { type AskResult, resultOf } from './result.ts';
import { unlessAborted } from './timers.ts';
import { type Call, path, type Transport } from './transport.ts';

type Reply = string | undefined | void;

export interface WaitOptions extends Patience {
  /** A person wrote without answering, often to ask something back. Text that you return is posted as the reply. */
  onNote?: (note: Note, item: Feedback) => Reply | Promise<Reply>;
  /** The card has reached nobody. The service goes on trying, and so does the wait unless this throws. Default: a warning. */
  onDeliveryFailed?: (item: Feedback) => void | Promise<void>;
  /** Called with the item as soon as it exists, and after each change. */
  onUpdate?: (item: Feedback) => void;
}

/** Waits for the item that `first` creates or reads. */
export async function waitForAnswer(
  transport: Transport,
  first: (call: Call) => Promise<Feedback>,
  options: WaitOptions,
): Promise<AskResult> {
  const { onNote, onUpdate, onDeliveryFailed = warn } = options;
  const passOnNotes = onNote && notePasser(transport, onNote);
  let previous: Feedback | undefined;

  const last = await poll<Feedback>(
    {
      first,
      next: ({ id, version }, call) => {
        const query = { ...call.query, after: version };
        return transport.request('GET', path`/v1/feedback/${id}`, { ...call, query });
      },
      isOver,
      async onState(item, call) {
        if (item.version === previous?.version) return;
        const failed = item.delivery.state === 'failed' && previous?.delivery.state !== 'failed';
        previous = item;
        onUpdate?.(item);
        if (isOver(item)) return;
        if (failed) await unlessAborted(onDeliveryFailed(item), call.signal);
        await passOnNotes?.(item, call);
      },
    },
    options,
  );
  return resultOf(last);
}

function isOver({ outcome }: Feedback): boolean {
  return outcome !== 'waiting';
}

export function undeliveredInWords({ id, delivery }: Feedback): string {
  return `${id} has reached nobody yet. ${delivery.error ?? ''}`;
}

function warn(item: Feedback): void {
  console.warn(`Handraise: ${undeliveredInWords(item)}`);
}

/** Hands each of people's notes to `onNote` once, and posts its replies. */
function notePasser(
  transport: Transport,
  onNote: NonNullable<WaitOptions['onNote']>,
): (item: Feedback, call: Call) => Promise<void> {
  // Under a human key, our own replies look like a person's notes.
  const replies = new Set<number>();
  let seen: number | undefined;

  return async (item, call) => {
    // A wait that is taken up again starts after the agent's last word.
    const from = seen ?? item.notes.findLastIndex((note) => note.fromAgent) + 1;
    seen = item.notes.length;
    for (const [index, note] of item.notes.entries()) {
      if (index < from || note.fromAgent || replies.has(index)) continue;
      const content = await unlessAborted(onNote(note, item), call.signal);
      if (typeof content !== 'string' || !content.trim()) continue;
      const route = path`/v1/feedback/${item.id}/notes`;
      const { notes } = await transport.request<Feedback>('POST', route, {
        ...call,
        body: { content },
      });
      replies.add(notes.findLastIndex((posted) => posted.content === content));
    }
  };
}
