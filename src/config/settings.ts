import { validate as isCron } from 'node-cron';
import { z } from 'zod';
import { positiveDuration } from '../core/input/fields.ts';
import { HERE, type Policy } from '../core/policy/policy.ts';
import { mentionableSchema } from '../core/policy/slack-ids.ts';
import { MINUTE } from '../core/time.ts';
import { type Environment, readVariables } from './environment.ts';
import { readPolicyFile, withDefaultChannel } from './policy-file.ts';
import { readSlackSettings, type SlackVariables } from './slack.ts';

const remindersSchema = z.object({
  HANDRAISE_ONCALL: z
    .string()
    .transform((list) => list.split(/[\s,;]+/).filter(Boolean))
    .pipe(z.array(mentionableSchema).min(1).max(20))
    .default([HERE]),
  HANDRAISE_REMIND_AFTER: positiveDuration.default(10 * MINUTE),
});

const variablesSchema = z.object({
  PORT: z.int().min(0).max(65_535).default(4100),
  HOST: z.string().default('127.0.0.1'),
  HANDRAISE_PUBLIC_URL: z
    .string()
    .refine(
      (url) => /^https?:\/\/[^\s@?#|<>]+$/i.test(url) && URL.canParse(url),
      'Give the address at which people open the inbox, such as https://handraise.example.com.',
    )
    .transform((url) => new URL(url).href.replace(/\/+$/, ''))
    .optional(),
  HANDRAISE_SWEEP: z
    .string()
    .refine(isCron, 'Give a cron expression with seconds, such as "*/10 * * * * *".')
    .default('*/10 * * * * *'),
  HANDRAISE_RATE: z.int().min(0).default(1000),
  HANDRAISE_MAX_OPEN: z.int().min(0).default(10_000),
});

export interface Settings {
  host: string;
  port: number;
  publicUrl?: string;
  /** `off` was asked for; absent is merely not set up. */
  slack?: SlackVariables | 'off';
  policy: Policy;
  sweep: string;
  limits: { writesPerSecond: number; maxOpen: number };
}

export function readPolicy(environment: Environment): Policy {
  const variables = readVariables(remindersSchema, environment);
  return readPolicyFile(environment, {
    onCall: [...new Set(variables.HANDRAISE_ONCALL)],
    remindAfter: variables.HANDRAISE_REMIND_AFTER,
  });
}

export function readSettings(environment: Environment, { slack = true } = {}): Settings {
  const variables = readVariables(variablesSchema, environment);
  const slackSettings = slack ? readSlackSettings(environment) : undefined;
  return {
    host: variables.HOST,
    port: variables.PORT,
    publicUrl: variables.HANDRAISE_PUBLIC_URL,
    slack: slack ? slackSettings : 'off',
    policy: withDefaultChannel(readPolicy(environment), slackSettings?.channel),
    sweep: variables.HANDRAISE_SWEEP,
    limits: { writesPerSecond: variables.HANDRAISE_RATE, maxOpen: variables.HANDRAISE_MAX_OPEN },
  };
}
