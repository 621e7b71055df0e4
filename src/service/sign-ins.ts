import { randomBytes } from 'node:crypto';
import { type Actor, requirePerson } from '../core/access.ts';
import { Refusal } from '../core/errors.ts';
import type { Holder, SignIn } from '../core/sign-ins.ts';
import { DAY, HOUR, MINUTE } from '../core/time.ts';
import { authenticateHash, hashOf } from './keys.ts';
import type { Service } from './service.ts';

export const LINK_LASTS = 10 * MINUTE;
const KEY_SESSION_LASTS = 30 * DAY;
/** Short, since nothing tells us when someone leaves the workspace. */
const SLACK_SESSION_LASTS = 12 * HOUR;

interface Session {
  token: string;
  lasts: number;
  actor: Actor;
}

export async function signInWithKey(service: Service, secret: string): Promise<Session> {
  const holder = { keyHash: hashOf(secret) };
  const actor = await actorFor(service, holder).catch((error) => {
    if (!(error instanceof Refusal) || error.code !== 'unauthorized') throw error;
    throw new Refusal(
      'unauthorized',
      'This key is not known here, or was revoked. `handraise keys create NAME --role human` makes one.',
    );
  });
  requirePerson(actor, 'sign in');
  const lasts = KEY_SESSION_LASTS;
  return { token: await issue(service, 'session', holder, lasts), lasts, actor };
}

/** For a one-time link that signs in as this Slack user. */
export function createLinkToken(
  service: Service,
  slackUser: string,
  name?: string,
): Promise<string> {
  return issue(service, 'link', { slackUser, name, outlet: service.outlet }, LINK_LASTS);
}

export async function signInWithLink(service: Service, token: string): Promise<Session> {
  const link = await find(service, 'link', token);
  if (!link || !(await service.store.signIns.remove(link.hash))) {
    throw new Refusal(
      'unauthorized',
      'This link has expired or was already used. Type `/handraise web` in Slack for a new one.',
    );
  }
  const actor = await actorFor(service, link.holder);
  const lasts = SLACK_SESSION_LASTS;
  return { token: await issue(service, 'session', link.holder, lasts), lasts, actor };
}

export async function authenticateSession(service: Service, token = ''): Promise<Actor> {
  const session = await find(service, 'session', token);
  if (!session) throw signedOut();
  return actorFor(service, session.holder);
}

export async function signOut({ store }: Service, token: string): Promise<void> {
  await store.signIns.remove(hashOf(token));
}

async function issue(
  { store, clock }: Service,
  kind: SignIn['kind'],
  holder: Holder,
  lasts: number,
): Promise<string> {
  const token = randomBytes(32).toString('hex');
  const now = clock();
  await store.signIns.add({ hash: hashOf(token), kind, holder, expiresAt: now + lasts }, now);
  return token;
}

async function find(
  { store, clock }: Service,
  kind: SignIn['kind'],
  token: string,
): Promise<SignIn | undefined> {
  const signIn = await store.signIns.byHash(hashOf(token));
  return signIn?.kind === kind && clock() < signIn.expiresAt ? signIn : undefined;
}

async function actorFor(service: Service, holder: Holder): Promise<Actor> {
  if ('keyHash' in holder)
    return { ...(await authenticateHash(service, holder.keyHash)), via: 'web' };
  // Anyone can be anyone in the sandbox, so its people must not carry over into a real workspace.
  if (holder.outlet !== service.outlet) throw signedOut();
  return { kind: 'slack', id: holder.slackUser, name: holder.name, role: 'human', via: 'web' };
}

function signedOut(): Refusal {
  return new Refusal('unauthorized', 'You are not signed in. Sign in to the inbox again.');
}
