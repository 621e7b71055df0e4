/** How long Slack waits for an acknowledgement. */
export const ACK_DEADLINE = 3000;

export interface Envelope {
  type: 'events_api' | 'interactive' | 'slash_commands';
  payload: object;
  retry?: { attempt: number; reason: string };
}

export type Outcome =
  | { acknowledged: true; body: unknown }
  | { acknowledged: false; reason: 'timeout' | 'connection_failed' | 'http_error' };
