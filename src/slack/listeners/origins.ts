import type { Item } from '../../core/feedback/item.ts';
import { SECOND } from '../../core/time.ts';
import type { SlackContext } from '../context.ts';
import { previousDraft } from '../drafts.ts';
import { drawHome } from '../home.ts';
import type { Message } from '../views/blocks.ts';
import { renderCopy } from '../views/card.ts';
import type { Origin } from '../views/form.ts';

/** A response URL reaches a person even in a channel that the app is not in. */
export async function respondAt(
  { service }: SlackContext,
  url: string,
  message: Message,
  { replace = false } = {},
): Promise<void> {
  // Bolt's own `respond` has no timeout.
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      ...message,
      response_type: 'ephemeral',
      replace_original: replace,
      unfurl_links: false,
      unfurl_media: false,
    }),
    signal: AbortSignal.timeout(8 * SECOND),
  });
  await response.body?.cancel();
  if (!response.ok) service.log.warn({ status: response.status }, 'Slack refused a private reply.');
}

export async function copyOf({ service }: SlackContext, item: Item): Promise<Message> {
  return renderCopy(item, await previousDraft(service, item), service.publicUrl);
}

/** Jobs keep only the card itself up to date. What else a person acted on is redrawn here. */
export async function redraw(
  slack: SlackContext,
  user: string,
  { homeStart, copyUrl }: Origin,
  id?: string,
): Promise<void> {
  if (homeStart !== undefined) return drawHome(slack, user, homeStart);
  const item = id === undefined ? undefined : await slack.service.store.feedback.get(id);
  if (copyUrl && item)
    await respondAt(slack, copyUrl, await copyOf(slack, item), { replace: true });
}
