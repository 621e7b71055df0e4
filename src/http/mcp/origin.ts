import type { Context } from 'hono';
import { Refusal } from '../../core/errors.ts';
import type { Env } from '../route.ts';

const THIS_MACHINE = /^(localhost|host\.docker\.internal|\[::1\]|127(\.\d+){3})$/;
const LOOPBACK_SOCKET = /^(::1$|(::ffff:)?127\.)/;
const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-forwarded-proto'];

/** Keeps out other sites' pages, including one whose name has been pointed at this machine. */
export function requireOwnAddress(c: Context<Env>, publicUrl?: string): void {
  const isOurs = (url: string): boolean => {
    const name = hostnameOf(url);
    return THIS_MACHINE.test(name) || (!!publicUrl && name === hostnameOf(publicUrl));
  };
  const origin = c.req.header('origin');
  if (origin !== undefined && !isOurs(origin)) throw foreign('Origin');

  // On a network or behind a proxy, the service can go by names that it does not know.
  const isLocal = LOOPBACK_SOCKET.test(c.env.incoming.socket.localAddress ?? '');
  const isProxied = PROXY_HEADERS.some((name) => c.req.header(name));
  if (isLocal && !isProxied && !isOurs(c.req.url)) throw foreign('Host');
}

function hostnameOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : '';
}

function foreign(header: string): Refusal {
  const message = `The ${header} header names another site. If it is this service's own address, set HANDRAISE_PUBLIC_URL to it.`;
  return new Refusal('forbidden', message);
}
