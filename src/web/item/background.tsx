import type { VNode } from 'preact';
import type { Feedback } from '../../core/feedback/schema.ts';
import { placeOf } from '../../core/feedback/words.ts';
import { Code, languageOf } from '../text/code.tsx';

/** The files, snippets and metadata that came with a question. */
export function Background({ item }: { item: Feedback }): VNode {
  const { files = [], codeSnippets = [], metadata = {} } = item.context ?? {};
  return (
    <>
      {files.length > 0 && (
        <ul class="files" aria-label="Files">
          {files.map((file) => (
            <li>
              <code>{file}</code>
            </li>
          ))}
        </ul>
      )}
      {codeSnippets.map((snippet) => (
        <figure class="framed">
          {placeOf(snippet) && <figcaption>{placeOf(snippet)}</figcaption>}
          <Code text={snippet.content} language={languageOf(snippet.file)} />
        </figure>
      ))}
      {Object.keys(metadata).length > 0 && (
        <details>
          <summary>Metadata</summary>
          <Code text={JSON.stringify(metadata, null, 2)} />
        </details>
      )}
    </>
  );
}
