import type { VNode } from 'preact';
import { useOnce } from '../state/live.ts';

/** Longer code stays plain, since colouring it would hold up the page. */
const LONGEST_HIGHLIGHTED = 50_000;

/** Shows at once, and takes on colour when the highlighter has loaded. */
export function Code({ text, language }: { text: string; language?: string }): VNode {
  const { data: highlighted } = useOnce(async () => {
    if (!language || text.length > LONGEST_HIGHLIGHTED) return undefined;
    const { highlight } = await import('./highlight.tsx');
    return highlight(text, language);
  }, [text, language]);

  return (
    <pre class="code" tabIndex={0}>
      <code>{highlighted ?? text}</code>
    </pre>
  );
}

/** A file's extension, by which the highlighter also knows a language. */
export function languageOf(file = ''): string | undefined {
  return /\.(\w+)$/.exec(file)?.[1]?.toLowerCase();
}
