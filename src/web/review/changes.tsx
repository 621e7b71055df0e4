import type { VNode } from 'preact';
import { Pending, Problem } from '../parts/states.tsx';
import { useOnce } from '../state/live.ts';

export function Changes({
  before,
  after,
}: {
  before: () => Promise<string>;
  after: string;
}): VNode {
  const { data, error } = useOnce(async () => {
    const [{ Diff }, text] = await Promise.all([import('./diff.tsx'), before()]);
    return <Diff before={text} after={after} />;
  }, [after]);
  return data ?? (error ? <Problem error={error} /> : <Pending />);
}
