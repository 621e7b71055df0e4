import { bulleted, paragraphs } from '../markdown.ts';
import type { Correction } from './schema.ts';

export function changesText({ requiredChanges }: Correction): string | undefined {
  return Array.isArray(requiredChanges) ? bulleted(requiredChanges) : requiredChanges;
}

export function correctionText(correction: Correction): string {
  const { issue, context } = correction;
  const changes = changesText(correction);
  return paragraphs(
    issue,
    changes && `**Required changes**\n\n${changes}`,
    context && `**Context**\n\n${context}`,
  );
}

/** Pending corrections, ready to be put in a worker's prompt. */
export function briefOf(corrections: Correction[]): string {
  if (corrections.length === 0) return '';
  const entries = corrections.map((correction) => {
    const source = correction.relayed ? `, relayed by ${correction.createdBy}` : '';
    return `## Correction ${correction.number}${source}\n\n${correctionText(correction)}`;
  });
  const lead = '# Corrections\n\nAddress each of these, oldest first, and say how you did.';
  return `${paragraphs(lead, ...entries)}\n`;
}
