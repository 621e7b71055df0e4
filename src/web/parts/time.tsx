import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { MINUTE, SECOND, spanInWords } from '../../core/time.ts';

const now = signal(Date.now());
setInterval(() => (now.value = Date.now()), 20 * SECOND);

const short = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

/** How long ago, in its largest unit. */
export function Age({ of }: { of: string }): VNode {
  const span = now.value - Date.parse(of);
  return (
    <time dateTime={of} title={new Date(of).toLocaleString()}>
      {span < MINUTE ? 'now' : spanInWords(span).split(' ', 2).join(' ')}
    </time>
  );
}

export function Time({ of }: { of: string }): VNode {
  return (
    <time dateTime={of} title={new Date(of).toLocaleString()}>
      {short.format(new Date(of))}
    </time>
  );
}
