import { Refusal } from './errors.ts';

export const ROLES = ['agent', 'human', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export const VIAS = ['slack', 'sandbox', 'web', 'terminal', 'api'] as const;
export type Via = (typeof VIAS)[number];

/** Who is asking. It is built from a credential, never from a request's body. */
export interface Actor {
  kind: 'key' | 'slack';
  /** A key's name, or a Slack user id. */
  id: string;
  name?: string;
  role: Role;
  via: Via;
  /** Patterns of workflow ids, where `*` matches anything. Absent: every workflow. */
  scopes?: string[];
  /** From another organisation, in a channel that is shared with it. */
  outsider?: boolean;
  /** Of the Slack groups that matter to the item at hand, those that this person is in. */
  groups?: string[];
  /** One of those groups could not be looked up. */
  groupsUnknown?: boolean;
}

/** The actor of events that nobody asked for, such as a reminder. No key may take this name. */
export const SERVICE_NAME = 'handraise';

export function requirePerson(actor: Actor, action: string): void {
  if (actor.role !== 'agent') return;
  throw new Refusal(
    'forbidden',
    `Only a person can ${action}, and "${actor.id}" is an agent key. Use a key with the role human.`,
  );
}

export function canSee(actor: Actor, workflowId: string): boolean {
  return actor.scopes?.some((pattern) => matchesPattern(pattern, workflowId)) ?? true;
}

export function requireInScope(actor: Actor, workflowId: string): void {
  if (canSee(actor, workflowId)) return;
  throw new Refusal(
    'forbidden',
    `This key cannot use the workflow "${workflowId}". Send a workflowId that matches ${actor.scopes?.join(' or ')}.`,
  );
}

/** Not a regular expression, since many stars would make one backtrack. */
export function matchesPattern(pattern: string, text: string): boolean {
  const [head = '', ...middle] = pattern.split('*');
  const tail = middle.pop();
  if (tail === undefined) return text === head;
  if (!text.startsWith(head)) return false;
  let position = head.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.slice(position).endsWith(tail);
}
