import { parseInput } from '../core/input/parse.ts';
import { newKeySchema } from '../core/keys.ts';
import { createKey, revokeKeys } from '../service/keys.ts';
import { withStore } from './database.ts';
import { table } from './table.ts';

export async function create(
  name: string,
  { role, scope }: { role: string; scope?: string[] },
): Promise<void> {
  const request = parseInput(newKeySchema, { name, role, scopes: scope });
  console.log(await withStore((store) => createKey({ store, clock: store.now }, request)));
}

export async function list({ json }: { json?: boolean }): Promise<void> {
  const keys = (await withStore((store) => store.keys.list())).map(({ hash: _, ...key }) => key);
  const rows = keys.map(({ id, name, role, scopes, createdAt, revokedAt, trial }) => [
    id,
    name,
    role,
    scopes?.join(' ') ?? '*',
    createdAt.slice(0, 10),
    revokedAt ? 'revoked' : trial ? 'trial' : 'active',
  ]);
  console.log(
    json
      ? JSON.stringify(keys, null, 2)
      : table([['ID', 'NAME', 'ROLE', 'SCOPE', 'CREATED', 'STATE'], ...rows]),
  );
}

export async function revoke(which: string): Promise<void> {
  const revoked = await withStore((store) => revokeKeys({ store, clock: store.now }, which));
  for (const { id, name } of revoked) console.log(`Revoked ${id} (${name}).`);
}
