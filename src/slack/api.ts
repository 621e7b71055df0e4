import { type Logger as SlackLogger, LogLevel, type WebClientOptions } from '@slack/web-api';
import { SECOND } from '../core/time.ts';

export interface SlackSettings {
  botToken: string;
  /** The default channel: an id or `#name`. */
  channel: string;
  transport: { appToken: string } | { signingSecret: string };
  apiUrl?: string;
}

/** Slack's libraries log payloads and signed URLs. We log their failures ourselves instead. */
export function libraryLogger(warn: (message: string) => void = () => {}): SlackLogger {
  const ignore = (): void => {};
  return {
    debug: ignore,
    info: ignore,
    warn,
    error: ignore,
    setLevel: ignore,
    setName: ignore,
    getLevel: () => LogLevel.WARN,
  };
}

/** By default a client waits forever, posts again after a lost reply, and lets one 429 stop all. */
export function clientOptions({ apiUrl }: Pick<SlackSettings, 'apiUrl'>): WebClientOptions {
  return {
    slackApiUrl: apiUrl,
    timeout: 8 * SECOND,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logger: libraryLogger(),
  };
}
