import { cardPosted, uploadCutTexts } from '../../core/feedback/delivery.ts';
import { type Card, isOpen, type Item } from '../../core/feedback/item.ts';
import type { Job, JobResult } from '../../core/jobs.ts';
import { reviseItem } from '../../service/items.ts';
import type { SlackContext } from '../context.ts';
import { renderCard } from '../views/card.ts';
import type { FloodGuard } from './flood.ts';
import { findEarlier, hasMarker, markerOf, post, shrinkingIfRefused } from './outbox.ts';

export async function postCard(
  slack: SlackContext,
  flood: FloodGuard,
  job: Job,
  item: Item,
): Promise<JobResult> {
  const { service, api, channels, link } = slack;
  if (item.tracking.card || (!isOpen(item) && job.unsureSince === undefined)) return 'skipped';

  const channel = await channels.idOf(slack.defaultChannel);
  const marker = markerOf(job, item);
  const { mentions } = item.tracking;
  const mentioned = flood.isFlooding(item.createdBy, service.clock()) ? [] : mentions;

  // An earlier attempt's card may show an older state; `cardPosted` then has it redrawn.
  const earlier = await findEarlier(api, job, { channel }, hasMarker(marker));
  if (!earlier && !isOpen(item)) return 'skipped';
  const { ts, shows, cut } = earlier
    ? { ts: earlier, shows: undefined, cut: [] }
    : await shrinkingIfRefused(async (scale) => {
        const { message, cut } = renderCard(item, mentioned, scale);
        const { ts } = await post(api, { channel }, message, marker);
        return { ts, shows: item.version, cut };
      });
  if (mentions.length > 0) flood.count(item.createdBy, service.clock());

  const url = new URL(`archives/${channel}/p${ts.replace('.', '')}`, (await link.workspace()).url)
    .href;
  await reviseItem(service, item.id, (draft) => {
    cardPosted(draft, { channel, ts, mentioned, url, shows });
    uploadCutTexts(draft, cut);
  });
  return 'done';
}

export async function updateCard(
  { service, api }: SlackContext,
  item: Item,
  card: Card,
): Promise<JobResult> {
  const cut = await shrinkingIfRefused(async (scale) => {
    const { message, cut } = renderCard(item, card.mentioned, scale);
    // Left to its default, an update would turn a bare @here in the text into a mention.
    await api.chat.update({ ...message, channel: card.channel, ts: card.ts, parse: 'none' });
    return cut;
  });
  if (cut.length > 0) await reviseItem(service, item.id, (draft) => uploadCutTexts(draft, cut));
  return 'done';
}
