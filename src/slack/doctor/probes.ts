import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { WebClient } from '@slack/web-api';
import type { Item } from '../../core/feedback/item.ts';
import type { NewFeedback } from '../../core/feedback/requests.ts';
import { imagineItem } from '../../core/policy/forecast.ts';
import { HERE, type Policy } from '../../core/policy/policy.ts';
import { SECOND } from '../../core/time.ts';
import { clientOptions, type SlackSettings } from '../api.ts';
import { Channels } from '../channels.ts';
import { hasMarker, post } from '../delivery/outbox.ts';
import type { Message } from '../views/blocks.ts';
import { renderCard } from '../views/card.ts';
import { renderReminder } from '../views/reminder.ts';
import { Ailment } from './finding.ts';
import { HOSTILE, LARGEST } from './samples.ts';

interface Posted {
  channel: string;
  ts: string;
  marker: string;
}

/** How Slack stores a mention that it took for one, in rich text or in `mrkdwn`. */
const LIVE_MENTION = /"type":"(broadcast|user|usergroup)"|"mrkdwn","text":"[^"]*<(@|!(?!date))/;

/** Checks that post by themselves, since the service would shrink or retry what Slack refuses. */
export class Probes {
  readonly #api: WebClient;
  readonly #channels: Channels;
  readonly #posted: Posted[] = [];

  constructor(
    private readonly settings: SlackSettings,
    private readonly policy: Policy,
  ) {
    this.#api = new WebClient(settings.botToken, clientOptions(settings));
    this.#channels = new Channels(this.#api, Date.now);
  }

  async largestCard(): Promise<string> {
    const { message } = renderCard(this.#itemFor(LARGEST), []);
    const { channel, ts } = await this.#post(message);
    await this.#api.chat.update({ ...message, channel, ts, parse: 'none' });
    return 'posted and updated at full size';
  }

  async hostileText(): Promise<string> {
    const posted = await this.#post(renderCard(this.#itemFor(HOSTILE), []).message);
    const { blocks } = await this.#readBack(posted);
    if (!LIVE_MENTION.test(JSON.stringify(blocks))) return 'Slack stored it without a mention';
    throw new Ailment(
      "Slack made a mention of an agent's text. Report this as a bug in Handraise.",
    );
  }

  async metadata(): Promise<string> {
    const posted = this.#posted.at(-1);
    if (!posted) throw new Ailment('No card could be posted. Mend that first.');
    if (hasMarker(posted.marker)(await this.#readBack(posted))) return 'read back from the channel';
    throw new Ailment(
      'Slack did not return it, so a post whose reply is lost may appear twice. Ask a workspace admin whether metadata is restricted.',
    );
  }

  /** `url` is a card's, under which someone has replied. */
  async thread(url: string): Promise<string> {
    const [, channel = '', seconds, fraction] = /(\w+)\/p(\d+)(\d{6})$/.exec(url) ?? [];
    const ts = `${seconds}.${fraction}`;
    const { messages = [] } = await this.#api.conversations.replies({ channel, ts });
    if (messages.some((message) => !message.bot_id)) return 'the reply can be read back';
    throw new Ailment(
      'No reply is in the thread, so catching up is unproven. Run this again, and answer by a reply.',
    );
  }

  /** Placed as the service places one: in a thread, unless it is for @here. */
  async remindOnCall(): Promise<string> {
    const { onCall } = this.policy;
    const item = this.#itemFor({ content: 'A test by handraise doctor. Nothing is waiting.' });
    const threadTs = onCall.includes(HERE) ? undefined : this.#posted.at(-1)?.ts;
    await this.#post(renderReminder(item, onCall, Date.now()), threadTs);
    return `sent to ${onCall.join(', ')}`;
  }

  async tidyUp(): Promise<string> {
    for (const { channel, ts } of this.#posted.splice(0).reverse()) {
      await this.#api.chat.delete({ channel, ts });
    }
    return 'deleted';
  }

  #itemFor(request: NewFeedback): Item {
    return imagineItem(request, 'handraise-doctor', this.policy, Date.now()).item;
  }

  async #post(message: Message, threadTs?: string): Promise<Posted> {
    const channel = await this.#channels.idOf(this.settings.channel);
    const marker = randomUUID();
    // The service's pace knows nothing of these posts, so they keep one of their own.
    await setTimeout(SECOND);
    const { ts } = await post(this.#api, { channel, threadTs }, message, { marker }, true);
    this.#posted.push({ channel, ts, marker });
    return { channel, ts, marker };
  }

  async #readBack({ channel, ts }: Posted): Promise<{ blocks?: object[]; metadata?: object }> {
    const only = { oldest: ts, latest: ts, inclusive: true, include_all_metadata: true };
    const [message] = (await this.#api.conversations.history({ channel, ...only })).messages ?? [];
    if (!message) throw new Ailment('The test card is gone. Run this again, and leave it there.');
    return message;
  }
}
