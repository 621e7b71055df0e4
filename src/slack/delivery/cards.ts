import {
  audienceOf,
  cardPosted,
  type Posted,
  uploadCutTexts,
} from '../../core/feedback/delivery.ts';
import { type Card, isOpen, type Item } from '../../core/feedback/item.ts';
import type { Job, JobResult } from '../../core/jobs.ts';
import { quietUntil } from '../../core/policy/quiet.ts';
import { channelOf } from '../../core/policy/routes.ts';
import { reviseItem } from '../../service/items.ts';
import type { Service } from '../../service/service.ts';
import type { SlackContext } from '../context.ts';
import { previousDraft } from '../drafts.ts';
import { renderCard } from '../views/card.ts';
import { referenceTo } from '../views/reference.ts';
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

  const channel = await channels.idOf(channelOf(item) ?? slack.defaultChannel);
  const marker = markerOf(job);
  const earlier = await findEarlier(api, job, { channel }, hasMarker(marker));
  if (!earlier && !isOpen(item)) return 'skipped';

  const hushed = hushOf(service, flood, item);
  const mentions = hushed ? [] : await slack.people.idsOf(audienceOf(item));
  const previous = await previousDraft(service, item);
  const { ts, cut } = earlier
    ? { ts: earlier, cut: [] }
    : await shrinkingIfRefused(async (scale) => {
        const { message, cut } = renderCard(item, mentions, scale, previous, service.publicUrl);
        return {
          ...(await post(api, { channel }, message, { marker, card: referenceTo(item) })),
          cut,
        };
      });
  if (audienceOf(item).length > 0) flood.count(item, service.clock());

  const url = new URL(`archives/${channel}/p${ts.replace('.', '')}`, (await link.workspace()).url)
    .href;
  await reviseItem(service, item.id, (draft) => {
    cardPosted(draft, { channel, ts, url, from: item, found: earlier !== undefined, hushed });
    uploadCutTexts(draft, cut);
  });
  return 'done';
}

function hushOf({ policy, clock }: Service, flood: FloodGuard, item: Item): Posted['hushed'] {
  if (quietUntil(item, policy, clock())) return 'quiet hours';
  return flood.isFlooding(item, clock()) ? 'flood' : undefined;
}

export async function updateCard(
  { service, api, people }: SlackContext,
  item: Item,
  card: Card,
): Promise<JobResult> {
  const mentions = await people.idsOf([
    ...card.mentioned,
    ...(item.assignee ? [item.assignee] : []),
  ]);
  const previous = await previousDraft(service, item);
  const cut = await shrinkingIfRefused(async (scale) => {
    const { message, cut } = renderCard(item, mentions, scale, previous, service.publicUrl);
    // Left to its default, an update would turn a bare @here in the text into a mention.
    await api.chat.update({ ...message, channel: card.channel, ts: card.ts, parse: 'none' });
    return cut;
  });
  if (cut.length > 0) await reviseItem(service, item.id, (draft) => uploadCutTexts(draft, cut));
  return 'done';
}
