import { z } from 'zod';
import { APP } from '../manifest.ts';
import { refuse } from '../refusal.ts';
import { TEAM, usernameOf, type User } from '../workspace/directory.ts';
import { method, TIER } from './method.ts';

function wireUser(user: User, scopes: string[]): object {
  return {
    id: user.id,
    team_id: user.teamId,
    name: usernameOf(user),
    real_name: user.name,
    deleted: false,
    is_bot: user.id === APP.userId,
    is_restricted: !!user.guest,
    is_ultra_restricted: false,
    tz: 'UTC',
    profile: {
      real_name: user.name,
      display_name: user.name,
      email: scopes.includes('users:read.email') ? user.email : undefined,
    },
  };
}

export const users = {
  'users.info': method(
    { scope: 'users:read', rate: TIER[4] },
    z.object({ user: z.string() }),
    ({ user }, { directory, scopes }) => ({ user: wireUser(directory.user(user), scopes) }),
  ),

  'users.lookupByEmail': method(
    { scope: 'users:read.email', rate: TIER[3] },
    z.object({ email: z.string().toLowerCase() }),
    ({ email }, { directory, scopes }) => {
      const user = [...directory.users.values()].find(
        (user) => user.teamId === TEAM.id && user.email?.toLowerCase() === email,
      );
      return { user: wireUser(user ?? refuse('users_not_found'), scopes) };
    },
  ),

  'usergroups.users.list': method(
    { scope: 'usergroups:read', rate: TIER[2] },
    z.object({ usergroup: z.string() }),
    ({ usergroup }, { directory }) => ({
      users: directory.groups.get(usergroup)?.members ?? refuse('no_such_subteam'),
    }),
  ),
};
