import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { z } from 'zod';
import { APP } from '../manifest.ts';
import { fromJson } from '../validation/parse.ts';
import { ACK_DEADLINE, type Envelope, type Outcome } from './envelope.ts';

const MAX_CONNECTIONS = 10;
const PING_INTERVAL = 10_000;

const acknowledgement = z.object({ envelope_id: z.string(), payload: z.unknown().default({}) });

interface Link {
  socket: WebSocket;
  state: 'live' | 'retiring' | 'silent';
  awaited: Map<string, (outcome: Outcome) => void>;
}

/** Socket Mode: each envelope goes to one of the app's connections, in turn. */
export class Sockets {
  readonly #server = new WebSocketServer({ noServer: true, autoPong: false });
  readonly #links = new Set<Link>();
  #turn = 0;

  get count(): number {
    return this.#links.size;
  }

  accept(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    this.#server.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', () => socket.terminate());
      if (this.count < MAX_CONNECTIONS) return this.#greet(socket);
      socket.send(JSON.stringify({ type: 'disconnect', reason: 'too_many_websockets' }));
      socket.close();
    });
  }

  async send({ type, payload, retry }: Envelope): Promise<Outcome> {
    const live = [...this.#links].filter(({ state }) => state === 'live');
    const link = live[this.#turn++ % live.length];
    if (!link) return { acknowledged: false, reason: 'connection_failed' };

    const id = randomUUID();
    const isEvent = type === 'events_api';
    link.socket.send(
      JSON.stringify({
        envelope_id: id,
        type,
        payload,
        accepts_response_payload: !isEvent,
        ...(isEvent && { retry_attempt: retry?.attempt ?? 0, retry_reason: retry?.reason ?? '' }),
      }),
    );
    return new Promise((resolve) => {
      const timer = setTimeout(settle, ACK_DEADLINE, { acknowledged: false, reason: 'timeout' });
      function settle(outcome: Outcome): void {
        clearTimeout(timer);
        link?.awaited.delete(id);
        resolve(outcome);
      }
      link.awaited.set(id, settle);
    });
  }

  drop(): void {
    for (const { socket } of this.#links) socket.terminate();
    this.#links.clear();
  }

  silence(): void {
    for (const link of this.#links) link.state = 'silent';
  }

  refresh(): void {
    for (const link of this.#links) {
      if (link.state !== 'live') continue;
      link.state = 'retiring';
      link.socket.send(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }));
    }
  }

  #greet(socket: WebSocket): void {
    const link: Link = { socket, state: 'live', awaited: new Map() };
    this.#links.add(link);

    const pinger = setInterval(() => link.state !== 'silent' && socket.ping(), PING_INTERVAL);
    socket.on('ping', (data) => link.state !== 'silent' && socket.pong(data));
    socket.on('message', (data: Buffer) => {
      const ack = acknowledgement.safeParse(fromJson(data.toString())).data;
      if (ack) link.awaited.get(ack.envelope_id)?.({ acknowledged: true, body: ack.payload });
    });
    socket.on('close', () => {
      clearInterval(pinger);
      this.#links.delete(link);
      for (const settle of link.awaited.values()) {
        settle({ acknowledged: false, reason: 'connection_failed' });
      }
    });

    const hello = {
      type: 'hello',
      num_connections: this.count,
      connection_info: { app_id: APP.id },
    };
    socket.send(JSON.stringify(hello));
  }
}
