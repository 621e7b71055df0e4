import { closest } from 'fastest-levenshtein';

/** One spelling for `workflowId`, `workflow_id` and `Workflow-ID`. */
export function fold(name: string): string {
  return name.toLowerCase().replaceAll(/[\s_-]/g, '');
}

/** The known name that `written` was most likely meant to be. */
export function nearest(written: string, known: readonly string[]): string | undefined {
  const folded = fold(written.slice(0, 100));
  const names = new Map(known.map((name) => [fold(name), name]));
  // A name that was cut short is far by edit distance, yet the likeliest meaning.
  const completed = [...names.keys()].find((name) => folded.length > 2 && name.startsWith(folded));
  return names.get(completed ?? closest(folded, [...names.keys()]));
}
