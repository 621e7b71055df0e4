import type { IncomingMessage } from 'node:http';

const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

/**
 * Anyone who reaches the sandbox can answer as a person, so another site must not reach it through
 * the browser: not by a name that it points at 127.0.0.1 (Host), nor from its own page (Origin).
 */
export function isLocal({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return LOOPBACK.test(host) && (origin === undefined || origin === `http://${host}`);
}
