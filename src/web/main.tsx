import { render, type VNode } from 'preact';
import { Shell } from './shell/shell.tsx';
import { SignIn } from './shell/sign-in.tsx';
import { identity, linkToken, resumeSession } from './state/session.ts';

function App(): VNode {
  return identity.value && !linkToken.value ? <Shell key={identity.value.id} /> : <SignIn />;
}

await resumeSession();
render(<App />, document.body);
