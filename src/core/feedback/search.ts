import type { Feedback } from './schema.ts';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

/** Scripts without spaces are indexed a character at a time, and searched as phrases. */
function spaced(text: string): string {
  return text.replaceAll(UNSPACED, ' $& ');
}

export function searchableText({ content, response }: Feedback): string {
  return spaced(response ? `${content}\n${response.content}` : content);
}

/** The phrases that a search must all find, each of letters, digits and spaces only. */
export function searchPhrases(query: string): string[] {
  return query
    .split(/\s+/)
    .map((word) => spaced(word.replaceAll(/[^\p{L}\p{N}\p{M}]+/gu, ' ')).trim())
    .filter(Boolean);
}
