import { signal } from '@preact/signals';
import { Handraise } from '../../client/handraise.ts';
import { type HandraiseOptions, settingsFrom } from '../../client/settings.ts';
import { Transport } from '../../client/transport.ts';
import type { Identity } from '../../core/sign-ins.ts';

export const identity = signal<Identity>();
/** The sign-in ended while the page was open, and not by the person's own choice. */
export const wasSignedOut = signal(false);
/** Of a one-time link that was opened, and waits for a click. */
export const linkToken = signal(takeLinkToken());
addEventListener('hashchange', () => (linkToken.value = takeLinkToken()));

export const CLIENT_OPTIONS: HandraiseOptions = {
  url: new URL('.', location.href).href,
  retryFor: '2s',
  async fetch(...request) {
    const response = await fetch(...request);
    if (response.status === 401 && identity.value) {
      wasSignedOut.value = true;
      identity.value = undefined;
    }
    return response;
  },
};

export const api = new Handraise(CLIENT_OPTIONS);
const transport = new Transport(settingsFrom(CLIENT_OPTIONS));

export async function resumeSession(): Promise<void> {
  identity.value = await transport.request<Identity>('GET', '/session').catch(() => undefined);
}

export async function signIn(body: { key: string } | { link: string }): Promise<void> {
  identity.value = await transport.request<Identity>('POST', '/session', { body });
  linkToken.value = undefined;
  wasSignedOut.value = false;
}

export async function signOut(): Promise<void> {
  await transport.request('DELETE', '/session');
  identity.value = undefined;
}

/** Takes it out of the address, and so out of the browser's history. */
function takeLinkToken(): string | undefined {
  const token = new URLSearchParams(location.hash.slice(1)).get('link') ?? undefined;
  if (token) history.replaceState(null, '', location.pathname + location.search);
  return token;
}
