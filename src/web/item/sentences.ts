import type { Via } from '../../core/access.ts';
import type { LogEvent } from '../../core/events.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { dismissalDeed } from '../words.ts';

const WAYS: Record<Via, string> = {
  slack: 'in Slack',
  sandbox: 'in the sandbox',
  web: 'in the inbox',
  terminal: 'in a terminal',
  api: 'through the API',
};

/** One line of an item's history. */
export function sentenceFor({ type, actor, detail = {} }: LogEvent, item: Feedback): string {
  const who = nameOf(actor, item);
  const listed = (field: string): string =>
    [detail[field] ?? []]
      .flat()
      .map((entry) => nameOf(String(entry), item))
      .join(', ');
  const pinging = listed('notified') && `, pinging ${listed('notified')}`;

  const sentences: Partial<Record<LogEvent['type'], string>> = {
    'feedback.created': `${who} asked`,
    'feedback.posted': `Posted in Slack${pinging}`,
    'feedback.delivery_changed': 'Its delivery changed',
    'feedback.delivery_failed': 'It could not be delivered',
    'feedback.noted': `${who} added a note`,
    'feedback.acknowledged': `${who} claimed it`,
    'feedback.claim_lapsed': 'The claim lapsed',
    'feedback.snoozed': `${who} snoozed it`,
    'feedback.reminded': `A reminder went out${pinging}`,
    'feedback.paged': `Paged ${listed('pagerduty')} in PagerDuty`,
    'feedback.page_failed': `Could not page ${listed('pagerduty')}`,
    'feedback.updated': `${who} changed its ${listed('changed')}`,
    'feedback.access_denied': `${who} tried to act on it, but may not`,
    'feedback.resolved': `${who} answered ${WAYS[item.response?.via ?? 'api']}`,
    'feedback.dismissed': `${who} ${dismissalDeed(listed('reason'))} it`,
    'feedback.received': 'The agent had the answer',
    'feedback.released': 'It stopped holding the gate',
  };
  return sentences[type] ?? `${who}: ${type.replace('feedback.', '').replaceAll('_', ' ')}`;
}

/** Events hold ids. The item knows the names of those who have acted on it. */
function nameOf(id: string, item: Feedback): string {
  const known = [
    [item.response?.respondedBy, item.response?.respondedByName],
    [item.acknowledgedBy, item.acknowledgedByName],
    [item.dismissal?.by, item.dismissal?.byName],
    ...item.notes.map(({ author, authorName }) => [author, authorName]),
  ];
  return known.find(([candidate, name]) => candidate === id && name)?.[1] ?? id;
}
