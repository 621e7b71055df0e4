import type { Correction } from './schema.ts';

export function changesText({
  requiredChanges,
}: Pick<Correction, 'requiredChanges'>): string | undefined {
  if (!Array.isArray(requiredChanges)) return requiredChanges;
  return requiredChanges.map((change) => `- ${change.replaceAll('\n', '\n  ')}`).join('\n');
}

export function correctionText(correction: Correction): string {
  const labelled = (label: string, text?: string): string | undefined =>
    text && `**${label}**\n\n${text}`;
  return [
    correction.issue,
    labelled('Required changes', changesText(correction)),
    labelled('Context', correction.context),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Pending corrections, ready to be put in a worker's prompt. */
export function briefOf(corrections: Correction[]): string {
  if (corrections.length === 0) return '';
  const entries = corrections.map((correction) => {
    const source = correction.relayed ? `, relayed by ${correction.createdBy}` : '';
    return `## Correction ${correction.number}${source}\n\n${correctionText(correction)}`;
  });
  const lead = '# Corrections\n\nAddress each of these, oldest first, and say how you did.';
  return `${[lead, ...entries].join('\n\n')}\n`;
}
