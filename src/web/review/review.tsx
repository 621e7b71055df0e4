import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Feedback } from '../../core/feedback/schema.ts';
import { withLineEndsOf } from '../../core/workflow/line-ends.ts';
import { DraftField } from '../parts/draft-field.tsx';
import type { Draft } from '../state/drafts.ts';
import { api } from '../state/session.ts';
import { Code, languageOf } from '../text/code.tsx';
import { Markdown } from '../text/markdown.tsx';
import { Changes } from './changes.tsx';

interface Props {
  item: Feedback;
  artifact: NonNullable<Feedback['artifact']>;
  /** Absent once it is too late to edit. */
  edit?: Draft;
}

/** An artifact under review, in each of the ways to look at it. */
export function Review({ item, artifact, edit }: Props): VNode {
  const { name, content, version, previousVersion } = artifact;
  const [wanted, setWanted] = useState(edit?.text === undefined ? 'Draft' : 'Edit');
  const language = languageOf(name) ?? 'md';
  const typed = edit?.text === undefined ? undefined : withLineEndsOf(content, edit.text);
  const edited = item.response?.editedContent ?? typed;
  const previous = async (): Promise<string> =>
    (await api.artifacts.get(item.workflowId, name, { version: previousVersion })).content;

  const source = <Code text={content} language={language} />;
  const views = Object.entries({
    Draft: language === 'md' ? <Markdown text={content} /> : source,
    Source: language === 'md' && source,
    [`Diff from v${previousVersion}`]: previousVersion !== undefined && (
      <Changes before={previous} after={content} />
    ),
    Edit: edit && (
      <DraftField draft={edit} label={`Edit ${name}`} initial={content} class="editor" />
    ),
    'Diff of edits': edited !== undefined && (
      <Changes before={async () => content} after={edited} />
    ),
  }).filter(([, view]) => view);
  const [shown, view] = views.find(([label]) => label === wanted) ?? views[0] ?? [];

  return (
    <figure class="framed review">
      <figcaption>
        <span class="clipped">
          {name} · v{version}
        </span>
        <span class="tabs">
          {views.map(([label]) => (
            <button key={label} aria-pressed={label === shown} onClick={() => setWanted(label)}>
              {label}
            </button>
          ))}
        </span>
      </figcaption>
      <div key={shown} class="view" tabIndex={0}>
        {view}
      </div>
      {typed !== undefined && (
        <footer>
          Your edits are kept in this browser until you decide.
          <button class="quiet" onClick={() => confirm('Discard your edits?') && edit?.set()}>
            Discard edits
          </button>
        </footer>
      )}
    </figure>
  );
}
