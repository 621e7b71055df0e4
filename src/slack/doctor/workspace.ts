import { readFileSync } from 'node:fs';
import { WebClient } from '@slack/web-api';
import { parse } from 'yaml';
import { z } from 'zod';
import { union } from '../../core/policy/ping.ts';
import { HERE, type Policy } from '../../core/policy/policy.ts';
import { isEmail, isGroup } from '../../core/policy/slack-ids.ts';
import { clientOptions, type SlackSettings } from '../api.ts';
import { Channels } from '../channels.ts';
import { Ailment, examine, type Finding } from './finding.ts';

const manifestSchema = z.object({
  oauth_config: z.object({ scopes: z.object({ bot: z.array(z.string()) }) }),
});

const CHANNEL_FIXES = {
  channel_not_found: 'Check the name or id. If it is private, type /invite @Handraise in it.',
  is_archived: 'Unarchive the channel, or name another.',
};
const PEOPLE_FIXES = {
  user_not_found: "Copy the member ID again from the person's profile.",
  users_not_found: 'Use the address of their Slack account, or their member ID.',
  no_such_subteam: "Copy the group ID again from the group's page.",
};

/** All that can be asked of Slack without posting anything or opening a socket. */
export async function* examineWorkspace(
  settings: SlackSettings,
  policy: Policy,
): AsyncGenerator<Finding> {
  const api = new WebClient(settings.botToken, clientOptions(settings));
  let granted: string[] | undefined;
  const token = await examine('SLACK_BOT_TOKEN', async () => {
    const { user, team, bot_id, response_metadata } = await api.auth.test();
    if (!bot_id) throw new Ailment("This is a person's token. Use the Bot User OAuth Token.");
    granted = response_metadata?.scopes;
    return `@${user} in ${team}`;
  });
  yield token;
  if ('appToken' in settings.transport)
    yield examineAppToken(settings.transport.appToken, settings);
  if (token.verdict === 'failed') return;

  yield examine('scopes', async () => compareScopes(granted ?? []));
  const channels = new Channels(api, Date.now);
  const routed = policy.routes.flatMap(({ channel }) => channel ?? []);
  for (const channel of union([settings.channel], routed)) {
    const isUsable = (): Promise<string> => channels.check(channel).then(() => 'the app is in it');
    yield examine(`channel ${channel}`, isUsable, CHANNEL_FIXES);
  }
  for (const id of peopleIn(policy)) {
    yield isGroup(id)
      ? examine(`group ${id}`, () => describeGroup(api, id), PEOPLE_FIXES)
      : examine(`user ${id}`, () => describeUser(api, id), PEOPLE_FIXES);
  }
  if (policy.onCall.includes(HERE)) {
    const detail = 'Reminders mention @here, which misses whoever is away. Set it to a group.';
    yield { verdict: 'open', subject: 'HANDRAISE_ONCALL', detail };
  }
}

/** Asks for a socket's address and leaves it unused: an open socket would take real clicks. */
function examineAppToken(appToken: string, settings: SlackSettings): Promise<Finding> {
  const ask = async (): Promise<string> => {
    await new WebClient(appToken, clientOptions(settings)).apps.connections.open();
    return 'Slack offers it a socket';
  };
  return examine('SLACK_APP_TOKEN', ask, {
    missing_scope: 'Make an app-level token with the scope connections:write.',
  });
}

function compareScopes(granted: string[]): string {
  const manifest = readFileSync(new URL('../../../manifest.yml', import.meta.url), 'utf8');
  const needed = manifestSchema.parse(parse(manifest)).oauth_config.scopes.bot;
  const missing = needed.filter((scope) => !granted.includes(scope));
  if (missing.length === 0) return `all ${needed.length} of manifest.yml`;
  throw new Ailment(
    `Missing: ${missing.join(', ')}. Paste manifest.yml into the app's settings, and install it again.`,
  );
}

function peopleIn({ onCall, routes, escalations, templates }: Policy): string[] {
  return union(
    onCall,
    routes.flatMap(({ responders }) => responders ?? []),
    Object.values(escalations).flatMap(({ steps }) => steps.flatMap(({ notify }) => notify)),
    Object.values(templates).flatMap(({ assignee }) => assignee ?? []),
  ).filter((id) => id !== HERE && !/^(key|pagerduty):/.test(id));
}

async function describeGroup(api: WebClient, usergroup: string): Promise<string> {
  const { users = [] } = await api.usergroups.users.list({ usergroup });
  if (users.length === 0) throw new Ailment('Nobody is in it. Add people, or name another.');
  return users.length === 1 ? '1 member' : `${users.length} members`;
}

async function describeUser(api: WebClient, id: string): Promise<string> {
  const { user } = await (isEmail(id)
    ? api.users.lookupByEmail({ email: id })
    : api.users.info({ user: id }));
  if (user?.deleted) throw new Ailment('This account is deactivated. Name someone else.');
  if (user?.is_bot) throw new Ailment('This is a bot, and bots cannot answer. Name a person.');
  return `@${user?.name}`;
}
