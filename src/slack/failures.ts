import {
  WebAPIHTTPError,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebAPIRequestError,
} from '@slack/web-api';
import type { DeliveryProblem } from '../core/feedback/delivery.ts';
import { SECOND } from '../core/time.ts';

type Kind =
  | 'rate-limit'
  /** The call had no effect. */
  | 'not-applied'
  /** The call may have had its effect. */
  | 'unknown'
  | 'credentials'
  | 'channel'
  /** Slack will never take this content. */
  | 'payload'
  /** Slack will never act on this message. */
  | 'message';

export interface Failure extends DeliveryProblem {
  kind: Kind;
  code: string;
  retryAfter?: number;
}

const NEW_TOKEN = "Copy the token again from the app's settings in Slack, and restart Handraise.";

const KNOWN: Record<string, [Kind, fix?: string]> = {
  ratelimited: ['rate-limit'],
  rate_limited: ['rate-limit'],
  request_timeout: ['not-applied'],
  invalid_auth: ['credentials', NEW_TOKEN],
  not_authed: ['credentials', NEW_TOKEN],
  not_allowed_token_type: ['credentials', NEW_TOKEN],
  token_revoked: ['credentials', NEW_TOKEN],
  token_expired: ['credentials', NEW_TOKEN],
  account_inactive: ['credentials', 'Install the app again, and restart Handraise with its token.'],
  missing_scope: ['credentials', 'Give the app the scopes in manifest.yml, and install it again.'],
  channel_not_found: [
    'channel',
    'Check SLACK_CHANNEL. If the channel is private, type /invite @Handraise in it.',
  ],
  not_in_channel: ['channel', 'Type /invite @Handraise in the channel.'],
  is_archived: ['channel', 'Unarchive the channel, or set SLACK_CHANNEL to another.'],
  is_inactive: ['channel', 'Unarchive the channel, or set SLACK_CHANNEL to another.'],
  restricted_action: ['channel', 'Ask a workspace admin to let the app post in the channel.'],
  invalid_blocks: ['payload'],
  invalid_attachments: ['payload'],
  msg_too_long: ['payload'],
  msg_blocks_too_long: ['payload'],
  no_text: ['payload'],
  block_mismatch: ['payload'],
  message_not_found: ['message'],
  thread_not_found: ['message'],
  cant_update_message: ['message'],
  edit_window_closed: ['message'],
};

const NEVER_CONNECTED = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

/** What an error from Slack's client means. Undefined for an error that came from elsewhere. */
export function failureOf(error: unknown): Failure | undefined {
  if (error instanceof WebAPIPlatformError) return refusal(error.data.error);
  if (error instanceof WebAPIRateLimitedError) return rateLimit(error.retryAfter);
  if (error instanceof WebAPIHTTPError) return unreachable('unknown', `HTTP ${error.statusCode}`);
  if (error instanceof WebAPIRequestError) {
    const { cause, name } = error.original;
    const code = cause instanceof Error && 'code' in cause ? String(cause.code) : name;
    return unreachable(NEVER_CONNECTED.includes(code) ? 'not-applied' : 'unknown', code);
  }
  const bare429 = error instanceof Error && error.message.startsWith('Retry header');
  return bare429 ? rateLimit() : undefined;
}

/** An error as Slack would answer it, for what we can tell without asking. */
export function slackError(code: string): Error {
  return new WebAPIPlatformError({ ok: false, error: code });
}

function refusal(code: string): Failure {
  // A reply that is not JSON, such as a proxy's page, arrives whole in place of a code.
  if (!/^\w{1,60}$/.test(code)) return unreachable('unknown', 'an unreadable reply');
  const [kind, fix] = KNOWN[code.replace(/^(restricted_action).+/, '$1')] ?? ['unknown'];
  if (kind === 'rate-limit') return rateLimit();
  const message = `Slack answered ${code}. ${fix ?? 'Handraise keeps trying.'}`;
  return { kind, code, message, permanent: kind !== 'unknown' && kind !== 'not-applied' };
}

function rateLimit(seconds = 5): Failure {
  const message = 'Slack is limiting the rate of calls. Handraise keeps trying.';
  const retryAfter = Math.max(seconds, 1) * SECOND;
  return { kind: 'rate-limit', code: 'ratelimited', message, permanent: false, retryAfter };
}

function unreachable(kind: Kind, code: string): Failure {
  const message = `Slack is unreachable (${code}). Handraise keeps trying.`;
  return { kind, code, message, permanent: false };
}
