import type { Problem } from '../../core/errors.ts';
import { isOpen } from '../../core/feedback/item.ts';
import type { Feedback } from '../../core/feedback/schema.ts';
import { HOUR, MINUTE, SECOND } from '../../core/time.ts';
import { Ailment } from '../../slack/doctor/finding.ts';

export const DOCTOR = 'handraise-doctor';

/** Asks through the service's API, as any agent does. */
export class TestCards {
  readonly #ids: string[] = [];

  constructor(
    private readonly url: string,
    private readonly key: string,
    private readonly timeout: number,
    private readonly interrupted: AbortSignal,
  ) {}

  /** Resolves once the card is in Slack. */
  async post(instruction: string, options?: string[]): Promise<Feedback> {
    const asked = await this.#call('', {
      content: `A test by \`handraise doctor\`. ${instruction}`,
      options,
      workflowId: DOCTOR,
      // Should the doctor be killed, its cards still close.
      deadline: { in: (this.timeout + HOUR) / SECOND },
    });
    this.#ids.push(asked.id);
    const item = await this.#until(asked, MINUTE, ({ delivery }) => delivery.state !== 'queued');
    if (item.delivery.state === 'posted') return item;
    throw new Ailment(item.delivery.error ?? "No card was posted in time. See the service's log.");
  }

  /** The item once it is closed, or as it is when time is up. */
  outcomeOf(item: Feedback): Promise<Feedback> {
    return this.#until(item, this.timeout, (latest) => !isOpen(latest));
  }

  async withdrawAll(): Promise<string> {
    for (const id of this.#ids.splice(0)) {
      if (isOpen(await this.#call(`/${id}`))) await this.#call(`/${id}/withdraw`, {});
    }
    return 'none is left open';
  }

  async #until(
    first: Feedback,
    patience: number,
    isDone: (item: Feedback) => boolean,
  ): Promise<Feedback> {
    const end = Date.now() + patience;
    let item = first;
    while (!isDone(item) && Date.now() < end) {
      this.interrupted.throwIfAborted();
      item = await this.#call(`/${item.id}?wait=1&after=${item.version}`);
    }
    return item;
  }

  async #call(path: string, body?: object): Promise<Feedback> {
    const response = await fetch(`${this.url}/v1/feedback${path}`, {
      headers: { authorization: `Bearer ${this.key}` },
      signal: AbortSignal.timeout(15 * SECOND),
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    }).catch(() => {
      throw new Ailment(`${this.url} stopped answering. See the service's log.`);
    });
    if (response.ok) return (await response.json()) as Feedback;
    const problem = (await response.json().catch(() => ({}))) as Partial<Problem>;
    const fix = [401, 403].includes(response.status)
      ? ' Set HANDRAISE_KEY to an agent key of that service, without a scope.'
      : '';
    throw new Ailment(`The service refused: ${problem.detail ?? response.status}${fix}`);
  }
}
