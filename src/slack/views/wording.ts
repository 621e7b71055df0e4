import type { Decision, Feedback, Priority } from '../../core/feedback/schema.ts';
import { count } from '../../core/input/fields.ts';
import { plainStart } from '../richtext/from-markdown.ts';
import { clip, escape } from '../richtext/measure.ts';

export const PRIORITY_LOOKS: Record<Priority, { dot: string; word: string; colour: string }> = {
  critical: { dot: '🔴', word: 'Critical', colour: '#e01e5a' },
  high: { dot: '🟠', word: 'High priority', colour: '#f2811d' },
  medium: { dot: '🟡', word: 'Medium priority', colour: '#ecb22e' },
  low: { dot: '🔵', word: 'Low priority', colour: '#36a3d9' },
};

export const DECISION_LOOKS: Record<Decision, { label: string; sign: string }> = {
  approve: { label: 'Approve', sign: '✅' },
  edit: { label: 'Edit', sign: '✅' },
  changes: { label: 'Request changes', sign: '🔁' },
  reject: { label: 'Reject', sign: '🚫' },
};

/** `Critical blocker`, `Low priority idea`. */
export function kindOf({ priority, type }: Feedback): string {
  return `${PRIORITY_LOOKS[priority].word} ${type}`;
}

export function waitingInWords(amount: number, noun = 'item'): string {
  return `${count(amount)} ${noun}${amount === 1 ? ' is' : 's are'} waiting for a person`;
}

/** What a phone's lock screen shows. It is escaped, and short enough for `chat.update`. */
export function notificationFor(item: Feedback, lead = kindOf(item)): string {
  return escape(`${lead} · ${clip(item.workflowId, 60)}: ${plainStart(item.content, 120)}`);
}

/** People are named rather than mentioned, since a mention in a new message would ping them. */
export function nameOf(id: string, name?: string): string {
  return clip(name ?? id, 80);
}
