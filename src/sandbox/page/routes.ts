import { Hono, type Context } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { streamSSE } from 'hono/streaming';
import { getMimeType } from 'hono/utils/mime';
import { readFile } from 'node:fs/promises';
import { setTimeout as pause } from 'node:timers/promises';
import type { Client } from '../people/client.ts';
import { parseOr } from '../validation/parse.ts';
import { pageAction, perform } from './actions.ts';
import { pageState } from './state.ts';

/** Changes that come this close together are drawn as one. */
const FRAME = 50;

const headers = secureHeaders({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
});

async function asset(c: Context, name: string): Promise<Response> {
  const text = await readFile(new URL(`public/${name}`, import.meta.url), 'utf8').catch(() => '');
  return text ? c.body(text, 200, { 'content-type': getMimeType(name) ?? '' }) : c.notFound();
}

function knownTimeZone(timeZone = 'UTC'): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return 'UTC';
  }
}

/** The page, through which whoever opens it acts as `client`. */
export function page(client: Client): Hono {
  const { workspace } = client;

  return new Hono()
    .use(headers)
    .on('GET', ['/', '/home', '/archives/*'], (c) => asset(c, 'index.html'))
    .get('/assets/:name{[a-z]+\\.[a-z]+}', (c) => asset(c, c.req.param('name')))
    .get('/files/:id', (c) => {
      const files = workspace.messages.all().flatMap((message) => message.files);
      const file = files.find(({ id }) => id === c.req.param('id'));
      return file ? c.text(file.content) : c.notFound();
    })
    .get('/page/state', (c) => {
      const timeZone = knownTimeZone(c.req.query('timeZone'));
      return streamSSE(c, async (stream) => {
        while (!stream.aborted) {
          const changed = new Promise<void>((resolve) => workspace.once('change', resolve));
          await stream.writeSSE({ data: JSON.stringify(pageState(client, timeZone)) });
          await changed;
          await pause(FRAME);
        }
      });
    })
    .post('/page/actions', async (c) => {
      try {
        const action = parseOr('invalid_action', pageAction, await c.req.json());
        return c.json({ result: await perform(client, action) });
      } catch (error) {
        return c.json({ error: error instanceof Error ? error.message : String(error) }, 400);
      }
    });
}
