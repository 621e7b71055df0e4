import type { ComponentChildren, VNode } from 'preact';
import { HandraiseError } from '../../client/errors.ts';
import { announce } from '../state/stream.ts';

/** Stands where data is not there yet, or could not be had. */
export function Pending({ error }: { error?: Error }): VNode {
  if (error) {
    return (
      <div class="empty" role="alert">
        <h2>This could not be loaded</h2>
        <p>{explain(error)}</p>
        <button onClick={() => announce()}>Try again</button>
      </div>
    );
  }
  return (
    <div class="skeleton" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Problem({ error }: { error?: Error }): VNode | null {
  if (!error) return null;
  return (
    <p class="notice danger" role="alert">
      {explain(error)}
    </p>
  );
}

/** Messages put commands between backticks. The SDK's own advice is for programs, not for people. */
function explain(error: Error): ComponentChildren {
  if (error instanceof HandraiseError && error.code === 'unreachable') {
    return 'Handraise cannot be reached. Check your connection, then try again.';
  }
  return error.message.split('`').map((part, index) => (index % 2 ? <code>{part}</code> : part));
}
