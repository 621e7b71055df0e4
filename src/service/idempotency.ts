import { hash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import type { Actor } from '../core/access.ts';
import { Refusal } from '../core/errors.ts';
import type { Service } from './service.ts';
import { type Decision, transact } from './transact.ts';

/** Who asks, and the key under which they may ask again without effect. */
export interface Caller {
  actor: Actor;
  idempotencyKey?: string;
}

/** Where one request can carry several calls, each call brings its own key, in place of the header. */
export function withKey(caller: Caller, idempotencyKey = caller.idempotencyKey): Caller {
  return { ...caller, idempotencyKey };
}

interface Command<Result> {
  /** The action and its input. A replay must have the same. */
  request: unknown[];
  decide(): Promise<Decision<Result>>;
  /** The id of what the command made or changed. */
  subject(result: Result): string;
  /** That thing as it is now. */
  replay(subject: string): Promise<Result>;
}

/** Equal for equal data, whatever the order of its keys. */
export function fingerprintOf(data: unknown[]): string {
  return hash('sha256', stringify(data), 'base64url').slice(0, 22);
}

/** Runs a caller's command, unless it has run under this idempotency key. Replays are free. */
export function runOnce<Result>(
  service: Service,
  { actor, idempotencyKey: key }: Caller,
  command: Command<Result>,
): Promise<Result> {
  const request = key && { owner: actor.id, key, fingerprint: fingerprintOf(command.request) };
  let charged = false;

  return transact(service, async () => {
    const earlier = request && (await service.store.requests.find(request.owner, request.key));
    if (earlier) {
      if (earlier.fingerprint !== request.fingerprint) throw mismatch();
      return { ...(await command.replay(earlier.subject)), change: {} };
    }
    if (!charged) service.writes.spend(actor);
    charged = true;
    const decision = await command.decide();
    if (request) decision.change.request = { ...request, subject: command.subject(decision) };
    return decision;
  });
}

function mismatch(): Refusal {
  const message =
    'This idempotency key was used with another request. Send a new key with a new request.';
  return new Refusal('idempotency_mismatch', message);
}
