import { structuredPatch } from 'diff';
import type { VNode } from 'preact';
import { SECOND } from '../../core/time.ts';

export function Diff({ before, after }: { before: string; after: string }): VNode {
  const patch = structuredPatch('', '', before, after, '', '', {
    context: 3,
    stripTrailingCr: true,
    timeout: 2 * SECOND,
  });
  if (!patch)
    return <p class="prose muted">Too much has changed to compare. Read the draft whole.</p>;
  if (patch.hunks.length === 0) return <p class="prose muted">Nothing has changed.</p>;

  return (
    <div class="diff">
      {patch.hunks.map(({ newStart, lines }) => (
        <>
          <p class="hunk">Line {newStart}</p>
          {lines.filter((line) => !line.startsWith('\\')).map(lineOf)}
        </>
      ))}
    </div>
  );
}

function lineOf(line: string): VNode {
  const text = `${line[0]} ${line.slice(1)}`;
  if (line.startsWith('+')) return <ins>{text}</ins>;
  return line.startsWith('-') ? <del>{text}</del> : <span>{text}</span>;
}
