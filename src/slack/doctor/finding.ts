import { failureOf } from '../failures.ts';

export interface Finding {
  /** `open` is neither: it could not be settled from here. */
  verdict: 'ok' | 'failed' | 'open';
  subject: string;
  /** For a failure, this ends with the fix. */
  detail: string;
}

/** Something that a check found wrong, and its fix. */
export class Ailment extends Error {}

/** Runs one check, which returns what it saw. `fixes` has advice by Slack's error code. */
export async function examine(
  subject: string,
  check: () => Promise<string>,
  fixes: Record<string, string> = {},
): Promise<Finding> {
  try {
    return { verdict: 'ok', subject, detail: await check() };
  } catch (error) {
    return { verdict: 'failed', subject, detail: adviceOn(error, fixes) };
  }
}

function adviceOn(error: unknown, fixes: Record<string, string>): string {
  if (error instanceof Ailment) return error.message;
  const failure = failureOf(error);
  if (!failure) throw error;
  const { code, kind, message } = failure;
  if (fixes[code]) return `Slack answered ${code}. ${fixes[code]}`;
  if (kind === 'rate-limit') return 'Slack is limiting the rate of calls. Try again in a minute.';
  if (kind === 'payload') return `Slack answered ${code}. Report this as a bug in Handraise.`;
  return message.replace('Handraise keeps trying.', 'Check the network and SLACK_API_URL.');
}
