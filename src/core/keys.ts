import { z } from 'zod';
import { type Actor, type Role, ROLES, SERVICE_NAME } from './access.ts';
import { identifier } from './input/fields.ts';

export const newKeySchema = z.object({
  name: identifier.refine((name) => name !== SERVICE_NAME, 'The service itself has this name.'),
  role: z.enum(ROLES),
  scopes: z.array(identifier).min(1).optional(),
});
export type NewKey = z.output<typeof newKeySchema>;

export interface Key {
  /** The key's first characters: enough to tell a name's keys apart, too few to use. */
  id: string;
  hash: string;
  name: string;
  role: Role;
  scopes?: string[];
  /** Printed by the sandbox, and good only there. */
  trial: boolean;
  createdAt: string;
  revokedAt?: string;
}

export function actorOf(key: Key): Actor {
  return { kind: 'key', id: key.name, role: key.role, via: 'api', scopes: key.scopes };
}
