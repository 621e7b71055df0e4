import { type Item, optionsOf } from '../../core/feedback/item.ts';
import type { Option } from '../../core/feedback/schema.ts';
import { chosenIn, placeOf } from '../../core/feedback/words.ts';
import type { LongText } from '../../core/jobs.ts';
import { fenced } from '../../core/markdown.ts';
import { changesBetween } from './changes.ts';
import { questionBlocks } from './question.ts';
import { Room } from './room.ts';

interface TextFile {
  filename: string;
  content: string;
}

/** What a message had to cut, whole. A draft is a file of its own, exactly as it was written. */
export function wholeTexts(item: Item, part: LongText, previous?: string): TextFile[] {
  const name = typeof part === 'number' ? `note-${part + 1}` : part;
  const paragraphs = paragraphsOf(item, part).filter(Boolean);
  const words = { filename: `${item.id}-${name}.md`, content: `${paragraphs.join('\n\n')}\n` };
  const drafts = draftFiles(item, part, previous);
  return drafts.length > 0 && !mayBeCut(item, part) ? drafts : [...drafts, words];
}

function draftFiles(
  { id, artifact, response }: Item,
  part: LongText,
  previous?: string,
): TextFile[] {
  if (!artifact || typeof part === 'number') return [];
  const [label, before, after] =
    part === 'question'
      ? ['draft', previous, artifact.content]
      : ['edit', artifact.content, response?.editedContent];
  const changes =
    before !== undefined && after !== undefined ? changesBetween(before, after) : undefined;
  const name = artifact.name.replaceAll(/[^\p{L}\p{N}._-]+/gu, '-').slice(-60);
  return [
    ...(after ? [{ filename: `${id}-${label}-${name}`, content: after }] : []),
    ...(changes ? [{ filename: `${id}-${label}.diff`, content: `${changes}\n` }] : []),
  ];
}

/** Whether the words around a draft are too long for the smallest card. */
function mayBeCut(item: Item, part: LongText): boolean {
  const room = new Room(0.25);
  if (part === 'question') questionBlocks(item, room);
  else room.markdown(item.response?.content ?? '', 1000);
  return room.cut;
}

function paragraphsOf(item: Item, part: LongText): (string | undefined)[] {
  if (typeof part === 'number') return [item.notes[part]?.content];
  if (part === 'answer') {
    const { response, dismissal } = item;
    return [
      ...new Set([
        response && chosenIn(response)?.join(', '),
        response?.content ?? dismissal?.note,
      ]),
    ];
  }
  const { files = [], codeSnippets = [] } = item.context ?? {};
  const headed = (heading: string, body?: string): string | undefined =>
    body && `## ${heading}\n\n${body}`;
  return [
    item.content,
    headed(`Why ${item.priority}`, item.justification),
    headed('Options', optionsOf(item).map(optionEntry).join('\n')),
    headed('Files', files.map((file) => `- ${file}`).join('\n')),
    ...codeSnippets.map((snippet) =>
      headed(placeOf(snippet) || 'Snippet', fenced(snippet.content)),
    ),
  ];
}

function optionEntry({ label, recommended, description }: Option, index: number): string {
  return `${index + 1}. ${label}${recommended ? ' (recommended)' : ''}${description ? `\n   ${description}` : ''}`;
}
