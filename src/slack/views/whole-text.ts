import { type Item, optionsOf } from '../../core/feedback/item.ts';
import type { Option, Snippet } from '../../core/feedback/schema.ts';
import type { LongText } from '../../core/jobs.ts';
import { chosenIn } from './outcome.ts';
import { placeOf } from './question.ts';

/** A text that a message had to cut, whole, as a Markdown file. */
export function wholeText(item: Item, part: LongText): { filename: string; content: string } {
  const name = typeof part === 'number' ? `note-${part + 1}` : part;
  const paragraphs = paragraphsOf(item, part).filter(Boolean);
  return { filename: `${item.id}-${name}.md`, content: `${paragraphs.join('\n\n')}\n` };
}

function paragraphsOf(item: Item, part: LongText): (string | undefined)[] {
  if (typeof part === 'number') return [item.notes[part]?.content];
  if (part === 'answer') {
    const { response, dismissal } = item;
    return [...new Set([response && chosenIn(response), response?.content ?? dismissal?.note])];
  }
  const { files = [], codeSnippets = [] } = item.context ?? {};
  const headed = (heading: string, body?: string): string | undefined =>
    body && `## ${heading}\n\n${body}`;
  return [
    item.content,
    headed(`Why ${item.priority}`, item.justification),
    headed('Options', optionsOf(item).map(optionEntry).join('\n')),
    headed('Files', files.map((file) => `- ${file}`).join('\n')),
    ...codeSnippets.map((snippet) => headed(placeOf(snippet) || 'Snippet', fenced(snippet))),
  ];
}

function optionEntry({ label, recommended, description }: Option, index: number): string {
  return `${index + 1}. ${label}${recommended ? ' (recommended)' : ''}${description ? `\n   ${description}` : ''}`;
}

function fenced({ content }: Snippet): string {
  const longest = (content.match(/`{3,}/g) ?? []).reduce(
    (most, run) => Math.max(most, run.length),
    2,
  );
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${content}\n${fence}`;
}
