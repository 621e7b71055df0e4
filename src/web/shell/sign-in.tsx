import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import icon from '../icon.svg';
import { Problem } from '../parts/states.tsx';
import { useAction } from '../state/action.ts';
import { linkToken, signIn, wasSignedOut } from '../state/session.ts';

export function SignIn(): VNode {
  const [key, setKey] = useState('');
  const { busy, error, run } = useAction();
  const link = linkToken.value;
  useEffect(() => void (document.title = 'Sign in · Handraise'), []);

  function onSubmit(event: Event): void {
    event.preventDefault();
    run(() => signIn(link ? { link } : { key }).finally(() => (linkToken.value = undefined)));
  }

  return (
    <main class="sign-in">
      <form class="stack" onSubmit={onSubmit}>
        <img src={icon} alt="" width={40} height={40} />
        <h1>Sign in to Handraise</h1>
        {wasSignedOut.value && (
          <p class="notice">Your sign-in has ended. What you had typed is kept.</p>
        )}
        {link ? (
          <p>This link signs you in as the person who asked for it in Slack. It works once.</p>
        ) : (
          <label class="field">
            Your key
            <input
              type="password"
              autocomplete="current-password"
              placeholder="hr_…"
              required
              autofocus
              value={key}
              onInput={(event) => setKey(event.currentTarget.value)}
            />
          </label>
        )}
        <Problem error={error} />
        <button class="primary" disabled={busy}>
          Sign in
        </button>
        {!link && (
          <p class="muted">
            No key? Type <code>/handraise web</code> in Slack, or ask whoever runs Handraise.
          </p>
        )}
      </form>
    </main>
  );
}
