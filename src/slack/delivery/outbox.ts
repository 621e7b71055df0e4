import type { WebClient } from '@slack/web-api';
import type { Job } from '../../core/jobs.ts';
import { MINUTE, SECOND } from '../../core/time.ts';
import { failureOf } from '../failures.ts';
import type { Message } from '../views/blocks.ts';
import type { Scale } from '../views/room.ts';

export interface Place {
  channel: string;
  threadTs?: string;
}

interface Seen {
  ts?: string;
  metadata?: { event_payload?: object };
  files?: { name?: string }[];
}

/** Our clock may be this far ahead of Slack's. */
const CLOCK_SKEW = 10 * MINUTE;

/** Looking for an earlier attempt failed. That is no reason to hold up the posts behind it. */
export class LookupFailed extends Error {}

/** Names a job's message for good. It holds no text, since a workspace's members can read it. */
export function markerOf({ id, nonce }: Job): string {
  return `${id}-${nonce}`;
}

export function hasMarker(marker: string): (message: Seen) => boolean {
  return ({ metadata }) => Object.values(metadata?.event_payload ?? {}).includes(marker);
}

export async function post(
  api: WebClient,
  { channel, threadTs }: Place,
  message: Message,
  /** `card` names the item whose card this is. */
  tags: { marker: string; card?: string },
  alsoToChannel = false,
): Promise<{ ts: string; inThread: boolean }> {
  const posted = await api.chat.postMessage({
    ...message,
    channel,
    ...(threadTs && alsoToChannel
      ? { thread_ts: threadTs, reply_broadcast: true }
      : { thread_ts: threadTs }),
    metadata: { event_type: 'handraise_post', event_payload: tags },
    unfurl_links: false,
    unfurl_media: false,
  });
  if (!posted.ts) throw new Error('Slack accepted a post but did not say where it is.');
  return { ts: posted.ts, inThread: posted.message?.thread_ts !== undefined };
}

/** The `ts` of what an earlier attempt at this job left in Slack, if there was one and it landed. */
export async function findEarlier(
  api: WebClient,
  { unsureSince }: Job,
  { channel, threadTs }: Place,
  isOurs: (message: Seen) => boolean,
): Promise<string | undefined> {
  if (unsureSince === undefined) return undefined;
  const oldest = String(Math.floor((unsureSince - CLOCK_SKEW) / SECOND));
  const method = threadTs ? 'conversations.replies' : 'conversations.history';
  const query = { channel, ts: threadTs, oldest, include_all_metadata: true };
  try {
    for await (const page of api.paginate(method, query)) {
      const found = (page as { messages?: Seen[] }).messages?.find(isOurs);
      if (found) return found.ts;
    }
    return undefined;
  } catch (cause) {
    // Some workspaces keep bots out of threads. There a repeated note beats one that never comes.
    if (threadTs && failureOf(cause)?.permanent) return undefined;
    throw new LookupFailed('Could not look for an earlier post.', { cause });
  }
}

/** Slack's limit on a whole message is not documented, so one that it refuses is sent smaller. */
export async function shrinkingIfRefused<Result>(
  send: (scale: Scale) => Promise<Result>,
): Promise<Result> {
  try {
    return await send(1);
  } catch (error) {
    if (failureOf(error)?.kind !== 'payload') throw error;
    return send(0.25);
  }
}
