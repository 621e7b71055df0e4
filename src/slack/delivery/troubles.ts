import { cardGone, deliveryTroubled, detour } from '../../core/feedback/delivery.ts';
import type { Item } from '../../core/feedback/item.ts';
import type { Job, JobResult } from '../../core/jobs.ts';
import { channelOf } from '../../core/policy/routes.ts';
import { MINUTE } from '../../core/time.ts';
import { reviseItem } from '../../service/items.ts';
import type { SlackContext } from '../context.ts';
import { type Failure, failureOf } from '../failures.ts';
import { LookupFailed } from './outbox.ts';

/** After these, a card is as good as deleted: nobody can press it or reply to it. */
const CARD_IS_GONE = ['message_not_found', 'thread_not_found', 'is_archived', 'is_inactive'];

/** Decides what becomes of a job that Slack failed, and sees that it does not fail quietly. */
export class Troubles {
  /** By lane, until a job there goes through. */
  readonly #failures = new Map<string, Failure>();

  constructor(private readonly slack: SlackContext) {}

  get problem(): string | undefined {
    return [...this.#failures.values()][0]?.message;
  }

  async attempt(
    job: Job,
    item: Item | undefined,
    send: () => Promise<JobResult>,
  ): Promise<JobResult> {
    try {
      const result = await send();
      this.#failures.delete(job.lane);
      return result;
    } catch (error) {
      const inLookup = error instanceof LookupFailed;
      const failure = failureOf(inLookup ? error.cause : error);
      if (!failure) throw error;
      if (item && job.work.kind === 'post-card') {
        if (failure.kind === 'channel' && channelOf(item)) return this.#detour(item, failure);
        await reviseItem(this.slack.service, item.id, (draft) => deliveryTroubled(draft, failure));
      }
      if (failure.kind === 'rate-limit')
        return { retryAfter: failure.retryAfter, pausesLane: !inLookup };
      return this.#afterFailure(job, item, failure);
    }
  }

  async #detour(item: Item, { code }: Failure): Promise<JobResult> {
    const { service } = this.slack;
    const advice =
      'Mend the route in handraise.yml, or invite the app; `handraise doctor` checks both.';
    service.log.error(
      { item: item.id, code },
      `${channelOf(item)} refused a card, so the default channel gets it. ${advice}`,
    );
    await reviseItem(service, item.id, (draft) => detour(draft, code));
    return 'done';
  }

  async #afterFailure(job: Job, item: Item | undefined, failure: Failure): Promise<JobResult> {
    const { service, link } = this.slack;
    const { kind, code, message } = failure;
    const about = { job: job.work.kind, item: item?.id, code };
    const card = item?.tracking.card;
    const isFollowUp = job.work.kind !== 'post-card';

    if (item && card && CARD_IS_GONE.includes(code)) {
      this.#failures.delete(job.lane);
      await reviseItem(service, item.id, (draft) => cardGone(draft, card.ts));
      return 'done';
    }
    if (isFollowUp && (kind === 'payload' || kind === 'message' || CARD_IS_GONE.includes(code))) {
      this.#failures.delete(job.lane);
      service.log.error(
        about,
        `Slack answered ${code}, which will not change. This message is dropped.`,
      );
      return 'done';
    }

    if (this.#failures.get(job.lane)?.code !== code) service.log.error(about, message);
    this.#failures.set(job.lane, failure);
    if (kind !== 'channel' && kind !== 'payload') await link.check();
    return {
      unsure: kind === 'unknown',
      retryAfter: isFollowUp && failure.permanent ? MINUTE : undefined,
    };
  }
}
