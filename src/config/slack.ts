import { z } from 'zod';
import { SetupError } from '../core/errors.ts';
import { channelSchema } from '../core/policy/slack-ids.ts';
import { type Environment, readVariables } from './environment.ts';

const variablesSchema = z.object({
  SLACK_BOT_TOKEN: z
    .string()
    .refine(
      (token) => !token.startsWith('xapp-'),
      'This is an app-level token. The bot token starts with xoxb-.',
    )
    .optional(),
  SLACK_APP_TOKEN: z
    .string()
    .refine((token) => !token.startsWith('xox'), 'An app-level token starts with xapp-.')
    .optional(),
  SLACK_SIGNING_SECRET: z.string().optional(),
  SLACK_CHANNEL: channelSchema.optional(),
  SLACK_API_URL: z.url({ protocol: /^https?$/, error: 'Give an http or https URL.' }).optional(),
});

export interface SlackVariables {
  botToken: string;
  channel: string;
  transport: { appToken: string } | { signingSecret: string };
  apiUrl?: string;
}

/** Undefined if Slack is not set up at all. Half a set-up is an error. */
export function readSlackSettings(environment: Environment): SlackVariables | undefined {
  const variables = readVariables(variablesSchema, environment);
  if (Object.keys(variables).length === 0) return undefined;

  const { SLACK_BOT_TOKEN: botToken, SLACK_CHANNEL: channel, SLACK_API_URL: apiUrl } = variables;
  const { SLACK_APP_TOKEN: appToken, SLACK_SIGNING_SECRET: signingSecret } = variables;
  const transport = appToken ? { appToken } : signingSecret && { signingSecret };
  if (botToken && channel && transport) return { botToken, channel, transport, apiUrl };

  const missing = [
    !botToken && "SLACK_BOT_TOKEN: the app's Bot User OAuth Token (xoxb-…).",
    !channel &&
      'SLACK_CHANNEL: an id or a name. In .env a bare # starts a comment, so write "#name" in quotes.',
    !transport &&
      'SLACK_APP_TOKEN (xapp-…) for Socket Mode, or SLACK_SIGNING_SECRET for HTTP mode.',
  ].filter(Boolean);
  throw new SetupError(['Slack is only half set up. Still missing:', ...missing].join('\n  '));
}
