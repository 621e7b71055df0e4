import { byId } from './dom.js';

/** Calls `onState` with the whole workspace, now and after each change. */
export function watch(onState) {
  const status = byId('status');
  const usual = status.textContent;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const stream = new EventSource(`/page/state?${new URLSearchParams({ timeZone })}`);
  stream.addEventListener(
    'error',
    () => (status.textContent = 'Stopped. Waiting for it to start…'),
  );
  stream.addEventListener('open', () => (status.textContent = usual));
  stream.addEventListener('message', ({ data }) => onState(JSON.parse(data)));
}

/** Resolves to what came of the action; or says why it failed, and resolves to undefined. */
export async function act(type, details = {}) {
  const { result, error } = await fetch('/page/actions', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ type, ...details }),
  })
    .then((response) => response.json())
    .catch(() => ({ error: 'The sandbox is not running.' }));
  if (!error) return result ?? {};

  byId('notice').textContent = error;
  byId('notice').showPopover();
  return undefined;
}
