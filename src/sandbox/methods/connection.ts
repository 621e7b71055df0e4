import { z } from 'zod';
import { APP } from '../manifest.ts';
import { TEAM, usernameOf } from '../workspace/directory.ts';
import { method, TIER } from './method.ts';

export const connection = {
  'auth.test': method({ rate: TIER.special }, z.object({}), (_, { url, directory }) => ({
    url: `${url}/`,
    team: 'Sandbox',
    team_id: TEAM.id,
    user: usernameOf(directory.user(APP.userId)),
    user_id: APP.userId,
    bot_id: APP.botId,
    is_enterprise_install: false,
  })),

  'apps.connections.open': method(
    { token: 'appToken', rate: TIER[3] },
    z.object({}),
    (_, { url }) => ({ url: `${url.replace('http', 'ws')}/link` }),
  ),
};
