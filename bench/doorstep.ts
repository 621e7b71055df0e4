import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { request } from 'undici';

/**
 * Stands in front of a stand-in for Slack, and notes when a post has arrived. What the stand-in then
 * does with it is not counted.
 */
export async function openDoorstep(behind?: string) {
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const { url = '', method, headers } = incoming;
    buffer(incoming)
      .then(async (body) => {
        if (url.endsWith('chat.postMessage')) server.emit('post', performance.now(), body);
        if (!behind) return outgoing.end('ok');
        const { authorization, 'content-type': type } = headers;
        const options = { method, body, headers: { authorization, 'content-type': type } };
        const reply = await request(new URL(url, behind), options);
        return reply.body.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
      })
      .catch(() => outgoing.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    apiUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/`,

    /** Milliseconds from the start of `send` until the post that holds `mark` is here. */
    async time(mark: string, send: () => Promise<unknown>): Promise<number> {
      const posted = once(server, 'post', { signal: AbortSignal.timeout(30_000) });
      const began = performance.now();
      const [[arrived, body]] = await Promise.all([posted, send()]);
      if (!body.includes(mark)) throw new Error(`A post came, but not that of ${mark}.`);
      return arrived - began;
    },

    close() {
      server.close().closeAllConnections();
    },
  };
}

export type Doorstep = Awaited<ReturnType<typeof openDoorstep>>;
