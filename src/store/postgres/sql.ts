import { type Column, like, or, type SQL, sql } from 'drizzle-orm';
import type { Item } from '../../core/feedback/item.ts';
import { searchableText, searchPhrases } from '../../core/feedback/search.ts';
import type { Scopes } from '../port.ts';
import { feedback, feedbackSearch } from './schema.ts';

export function inScope(workflowId: Column, scopes: Scopes): SQL | undefined {
  const patterns = scopes?.map((scope) => scope.replaceAll(/[\\%_]/g, '\\$&').replaceAll('*', '%'));
  return patterns && or(...patterns.map((pattern) => like(workflowId, pattern)));
}

/** Bare words, as SQLite's index sees them. PostgreSQL's parser would keep paths and hosts whole. */
function folded(text: string): string {
  return text
    .normalize('NFD')
    .replaceAll(/[\u0300-\u036f]/g, '')
    .normalize()
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}\p{M}]+/gu, ' ');
}

export function wordsOf(item: Item): SQL {
  return sql`to_tsvector('simple', ${folded(searchableText(item))})`;
}

export function containing(words: string): SQL {
  const phrases = searchPhrases(words).map(
    (phrase) => sql`phraseto_tsquery('simple', ${folded(phrase)})`,
  );
  if (phrases.length === 0) return sql`false`;
  const matches = sql`${feedbackSearch.words} @@ (${sql.join(phrases, sql` && `)})`;
  return sql`${feedback.number} in (select ${feedbackSearch.number} from ${feedbackSearch} where ${matches})`;
}
