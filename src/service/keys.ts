import { hash, randomBytes } from 'node:crypto';
import type { Actor } from '../core/access.ts';
import { invalid, Refusal } from '../core/errors.ts';
import { actorOf, type Key, type NewKey } from '../core/keys.ts';
import { iso } from '../core/time.ts';
import type { Service } from './service.ts';

type Keeper = Pick<Service, 'store' | 'clock'>;

const ID_LENGTH = 'hr_'.length + 8;

// A key is 192 random bits, so a fast hash is as safe as a slow one.
export function hashOf(secret: string): string {
  return hash('sha256', secret);
}

/** Returns the key itself, which is not stored and cannot be shown again. */
export async function createKey(keeper: Keeper, request: NewKey, trial = false): Promise<string> {
  const { name, role } = request;
  const namesake = (await activeKeys(keeper)).find((key) => key.name === name && key.role !== role);
  if (namesake) {
    const message = `"${name}" is the name of a key with the role ${namesake.role}. A name is who answered or asked, so choose another.`;
    throw invalid({ path: 'name', message });
  }
  const secret = `hr_${randomBytes(28).toString('hex')}`;
  const id = secret.slice(0, ID_LENGTH);
  await keeper.store.keys.add({
    ...request,
    id,
    hash: hashOf(secret),
    trial,
    createdAt: iso(keeper.clock()),
  });
  return secret;
}

/** Revokes one key, given its id or the key itself, or every key of a name. */
export async function revokeKeys(keeper: Keeper, which: string): Promise<Key[]> {
  const revoked = await revokeWhere(
    keeper,
    (key) => [key.id, key.name].includes(which) || key.hash === hashOf(which),
  );
  if (revoked.length > 0) return revoked;
  throw new Refusal('not_found', 'No active key has that name or id. See `handraise keys list`.');
}

export async function revokeWhere(keeper: Keeper, matches: (key: Key) => boolean): Promise<Key[]> {
  const keys = (await activeKeys(keeper)).filter(matches);
  if (keys.length > 0)
    await keeper.store.keys.revoke(
      keys.map((key) => key.hash),
      iso(keeper.clock()),
    );
  return keys;
}

export async function authenticate(service: Service, secret?: string): Promise<Actor> {
  if (!secret) throw refuse('Send a key as "Authorization: Bearer KEY".');
  return authenticateHash(service, hashOf(secret));
}

export async function authenticateHash(
  { store, outlet }: Service,
  keyHash: string,
): Promise<Actor> {
  const key = await store.keys.byHash(keyHash);
  if (!key) throw refuse('This key is not known here.');
  if (key.trial && outlet !== 'sandbox') throw refuse('A trial key works only with the sandbox.');
  if (key.revokedAt) throw refuse('This key was revoked.');
  return actorOf(key);
}

function refuse(message: string): Refusal {
  const remedy = '`handraise keys create NAME --role agent` makes one.';
  return new Refusal('unauthorized', `${message} ${remedy}`);
}

async function activeKeys({ store }: Keeper): Promise<Key[]> {
  return (await store.keys.list()).filter((key) => !key.revokedAt);
}
