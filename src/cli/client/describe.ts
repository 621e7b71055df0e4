import { createPatch } from 'diff';
import type { Handraise } from '../../client/handraise.ts';
import { printableLine } from '../../client/printable.ts';
import { wordsOf } from '../../client/result.ts';
import { optionsOf } from '../../core/feedback/item.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { SECOND, spanInWords } from '../../core/time.ts';

/** All of an item, for a person to read. What others wrote is indented, so it cannot pose as ours. */
export async function describe(handraise: Handraise, item: Feedback): Promise<string> {
  const { files = [], codeSnippets = [] } = item.context ?? {};
  const sections = [
    heading(item),
    indent(item.content),
    section('Why it is urgent', item.justification),
    section('Files', files.map(printableLine).join('\n')),
    ...codeSnippets.map(({ file = 'Code', startLine, content }) =>
      section(`Snippet of ${file}${startLine === undefined ? '' : `:${startLine}`}`, content),
    ),
    ...(await artifactSections(handraise, item)),
    section('Options', optionLines(item)),
    section('Deadline', deadlineOf(item)),
    section('Not delivered', item.delivery.error),
    ...item.notes.map(({ author, authorName, fromAgent, content }) =>
      section(`Note from ${authorName ?? author}${fromAgent ? ' (agent)' : ''}`, content),
    ),
    ...endings(item),
  ];
  return sections.filter(Boolean).join('\n\n');
}

export function ageOf(time: string): string {
  return spanInWords(Date.now() - Date.parse(time));
}

/** The start of a text, on one line. */
export function excerpt(text: string, length: number): string {
  const characters = Array.from(printableLine(text));
  return characters.length > length
    ? `${characters.slice(0, length - 1).join('')}…`
    : characters.join('');
}

function heading(item: Feedback): string {
  const claimant =
    item.status === 'acknowledged' && (item.acknowledgedByName ?? item.acknowledgedBy);
  const state = claimant ? `acknowledged by ${claimant}` : item.status;
  const what = [item.id, item.type, item.priority, item.blocking && 'blocking', state];
  const task = item.taskId ? `, task ${item.taskId}` : '';
  const who = `Asked by ${item.createdByRole} in ${item.workflowId}${task}, ${ageOf(item.createdAt)} ago`;
  return `${what.filter(Boolean).join(' · ')}\n${who}`;
}

async function artifactSections(handraise: Handraise, item: Feedback): Promise<string[]> {
  if (!item.artifact) return [];
  const { name, content, version, previousVersion } = item.artifact;
  const draft = section(`Draft of ${name}, version ${version}`, content || '(empty)');
  if (previousVersion === undefined) return [draft];

  const before = await handraise.artifacts.get(item.workflowId, name, { version: previousVersion });
  const patch = createPatch(name, before.content, content, '', '', { timeout: 2 * SECOND });
  const hunks = patch === undefined ? 'Too many to show.' : /^@@.*/ms.exec(patch)?.[0];
  return [draft, section(`Changes since version ${previousVersion}`, hunks ?? 'None.')];
}

function optionLines(item: Feedback): string {
  const lines = optionsOf(item).map(({ label, recommended, description }, index) => {
    const details = `${recommended ? ' (recommended)' : ''}${description ? `: ${description}` : ''}`;
    return printableLine(`${index + 1}. ${label}${details}`);
  });
  return lines.join('\n');
}

function deadlineOf({ deadline }: Feedback): string | undefined {
  return deadline?.fallback ? `${deadline.at}, and then: ${deadline.fallback}` : deadline?.at;
}

function endings({ dismissal, response, outcome }: Feedback): string[] {
  const sections = [];
  if (dismissal) {
    const ending = {
      human: `Dismissed by ${dismissal.byName ?? dismissal.by}`,
      withdrawn: 'Withdrawn',
      expired: 'Expired',
    }[dismissal.reason];
    sections.push(section(ending, dismissal.note) || printableLine(ending));
  }
  if (response) {
    const who = response.respondedByName ?? response.respondedBy;
    const title = `${outcome.charAt(0).toUpperCase()}${outcome.slice(1)} by ${who} (${response.via})`;
    sections.push(section(title, wordsOf(response)));
    sections.push(section('Edited text', response.editedContent));
  }
  return sections;
}

/** Nothing, if there is no body. */
function section(title: string, body?: string): string {
  return body ? `${printableLine(title)}\n${indent(body)}` : '';
}

function indent(text: string): string {
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => line && `  ${line}`)
    .join('\n');
}
