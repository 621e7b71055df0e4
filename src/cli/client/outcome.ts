import { printableLine } from '../../client/printable.ts';
import type { AskResult, Unanswered } from '../../client/result.ts';
import { undeliveredInWords, type WaitOptions } from '../../client/waiting.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { EXIT, type Format, notice, print, progress } from './output.ts';

export interface WaitFlags extends Format {
  timeout?: string;
}

/** Waits as the flags say, and tells what happens meanwhile. */
export function watching({ timeout }: WaitFlags): WaitOptions {
  return {
    timeout,
    onUpdate(item) {
      if (item.outcome === 'waiting') progress(waitInWords(item));
    },
    onNote: ({ author, authorName, content }) => progress(`${authorName ?? author}: ${content}`),
    onDeliveryFailed: (item) => notice(undeliveredInWords(item)),
  };
}

export function waitInWords({
  id,
  delivery,
  acknowledgedBy,
  acknowledgedByName,
}: Feedback): string {
  if (acknowledgedBy) return `${acknowledgedByName ?? acknowledgedBy} is looking at ${id}.`;
  return `${id} is waiting for a person. ${delivery.url ?? ''}`.trim();
}

/** Standard output gets an answer or an approval, and nothing that could be taken for one. */
export function conclude(result: AskResult, format: Format, howToResume?: string): void {
  const { item } = result;
  switch (result.outcome) {
    case 'answered':
      return print(format, item, result.answer);
    case 'approved':
      return print(format, item, item.response?.content);
    case 'refused': {
      const verdict = result.decision === 'changes' ? 'needs changes' : 'was rejected';
      notice(`${item.id} ${verdict}: ${result.comment}`);
      process.exitCode = EXIT.refused;
      return print(format, item);
    }
    case 'unanswered': {
      notice(whyUnanswered(result, howToResume ?? `handraise wait ${item.id}`));
      const timeRanOut = result.reason === 'timeout' || result.reason === 'expired';
      process.exitCode = timeRanOut ? EXIT.unanswered : EXIT.refused;
      return print(format, item);
    }
  }
}

function whyUnanswered({ reason, item }: Unanswered, howToResume: string): string {
  if (reason === 'timeout') return `${item.id} has no answer yet. To go on waiting: ${howToResume}`;
  if (reason === 'expired') return `${item.id} expired without an answer.`;
  const note = item.dismissal?.note;
  return `${item.id} was ${reason}${note ? `: ${printableLine(note)}` : '.'}`;
}
