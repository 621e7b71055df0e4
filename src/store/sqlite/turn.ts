/**
 * Reads that are kept until the event-loop turn ends or a write goes through. The requests of one
 * turn mostly look up the same key and workflow, and each read of its own takes a file lock.
 */
export class Turn {
  readonly #known = new Map<string, unknown>();

  remember<Value>(name: string, read: () => Value): Value {
    if (this.#known.size === 0) setImmediate(() => this.forget());
    if (!this.#known.has(name)) this.#known.set(name, read());
    return this.#known.get(name) as Value;
  }

  forget(): void {
    this.#known.clear();
  }
}
