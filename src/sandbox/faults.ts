import type { Sockets } from './transports/sockets.ts';

export type Fault =
  | { status: 429; retryAfter: number }
  | { status: 500 | 503 }
  | { error: string }
  /** The call is applied, then the connection is cut. */
  | 'lose-reply'
  /** The call is applied, and the reply waits for the hook. */
  | { afterApplying: () => Promise<void> };

export interface Faults {
  /** Fails a method, `response_url`, `upload` or, with `*`, all; until cleared, unless `times`. */
  fail(method: string, fault: Fault, options?: { times?: number }): void;
  /** Everything answers 503, sockets are cut and refused, and events are lost. */
  outage(): void;
  /** Cuts the open sockets, with no closing handshake. */
  dropSockets(): void;
  /** The open sockets stay open but send nothing, not even pongs. New ones work. */
  silenceSockets(): void;
  /** Asks the open sockets to reconnect, as Slack does every few hours. */
  refreshSockets(): void;
  /** Delivers each event twice, until cleared. */
  repeatEvents(): void;
  /** Ends every fault. A silenced socket stays silent. */
  clear(): void;
}

/** The faults in force, as the rest of the sandbox consults them. */
export class FaultPlan implements Faults {
  isDown = false;
  repeatsEvents = false;
  #rules: { method: string; fault: Fault; left: number }[] = [];

  constructor(private readonly sockets: Sockets) {}

  /** The fault that this call meets, if any: the earliest that was set and is not used up. */
  take(method: string): Fault | undefined {
    if (this.isDown) return { status: 503 };
    const rule = this.#rules.find((rule) => rule.left > 0 && [method, '*'].includes(rule.method));
    if (rule) rule.left -= 1;
    return rule?.fault;
  }

  fail(method: string, fault: Fault, { times = Infinity } = {}): void {
    this.#rules.push({ method, fault, left: times });
  }

  outage(): void {
    this.isDown = true;
    this.sockets.drop();
  }

  dropSockets(): void {
    this.sockets.drop();
  }

  silenceSockets(): void {
    this.sockets.silence();
  }

  refreshSockets(): void {
    this.sockets.refresh();
  }

  repeatEvents(): void {
    this.repeatsEvents = true;
  }

  clear(): void {
    this.#rules = [];
    this.isDown = false;
    this.repeatsEvents = false;
  }
}
