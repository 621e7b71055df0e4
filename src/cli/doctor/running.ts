import { z } from 'zod';
import type { Settings } from '../../config/settings.ts';
import { SECOND } from '../../core/time.ts';
import type { Finding } from '../../slack/doctor/finding.ts';

const healthSchema = z.object({
  status: z.enum(['ok', 'sandbox', 'off', 'failing']),
  cause: z.string().optional(),
});

/** Where a service that was started with these settings would be. */
export function addressOf({ host, port }: Settings): string {
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}

/** What the service at `url` says of its own link to Slack. Undefined if nothing listens there. */
export async function examineService(url: string): Promise<Finding | undefined> {
  const subject = 'service';
  const failed = (detail: string): Finding => ({ verdict: 'failed', subject, detail });
  let response: Response;
  try {
    response = await fetch(`${url}/healthz/slack`, { signal: AbortSignal.timeout(5 * SECOND) });
  } catch (error) {
    // One that is slow to answer may still hold a socket, so it does not count as absent.
    const isSlow = error instanceof Error && error.name === 'TimeoutError';
    return isSlow ? failed(`${url} does not answer. See its log, or restart it.`) : undefined;
  }
  const health = healthSchema.safeParse(await response.json().catch(() => undefined)).data;
  if (!health) return failed(`${url} is not Handraise. Check PORT and HANDRAISE_URL.`);
  if (health.status === 'ok') return { verdict: 'ok', subject, detail: `${url} is connected` };
  return failed(
    health.cause ?? `${url} runs without Slack (${health.status}). Restart it with these settings.`,
  );
}
