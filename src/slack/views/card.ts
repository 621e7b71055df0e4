import type { KnownBlock } from '@slack/types';
import { detourOf } from '../../core/feedback/delivery.ts';
import type { Card, Item } from '../../core/feedback/item.ts';
import { isEmail } from '../../core/policy/slack-ids.ts';
import { clip } from '../richtext/measure.ts';
import {
  context,
  dotted,
  localTime,
  mention,
  type Message,
  mrkdwn,
  plain,
  section,
} from './blocks.ts';
import { controlsFor } from './controls.ts';
import { draftBlocks } from './draft.ts';
import { claimSignOf, endingOf, outcomeBlocks, statusStrip } from './outcome.ts';
import { questionBlocks } from './question.ts';
import { Room, type Scale } from './room.ts';
import { kindOf, notificationFor, PRIORITY_LOOKS } from './wording.ts';

interface RenderedCard {
  message: Message;
  /** What did not fit, and must follow whole in the thread. */
  cut: Card['uploads'];
}

/**
 * A card reads from the top: how urgent, who asks, what is asked, what to press. `previous` is
 * the draft that a second review is compared with.
 */
export function renderCard(
  item: Item,
  mentions: string[],
  scale: Scale = 1,
  previous?: string,
  publicUrl?: string,
): RenderedCard {
  const ending = endingOf(item);
  const pings = ending ? '' : mention(mentions);
  const heading = ending
    ? dotted(`${ending.sign} *${ending.word}*`, item.type)
    : dotted(`${PRIORITY_LOOKS[item.priority].dot} *${kindOf(item)}*`, claimSignOf(item) ?? pings);
  const detour = detourOf(item);
  const inboxLink = publicUrl ? [mrkdwn(`<${publicUrl}/?item=${item.id}|Open in the inbox>`)] : [];
  const rooms = { question: new Room(scale), answer: new Room(scale) };

  const blocks: KnownBlock[] = [
    section(heading),
    context(plain(bylineOf(item)), ...inboxLink),
    ...questionBlocks(item, rooms.question),
    ...draftBlocks(item, rooms.question, previous),
    ...rooms.question.notice(),
    ...deadlineBlocks(item),
    ...outcomeBlocks(item, rooms.answer),
    ...rooms.answer.notice(),
    ...controlsFor(item),
    ...(detour ? [context(plain(`⚠️ ${detour}`))] : []),
  ];
  const text = `${notificationFor(item, ending?.word)} ${pings}`.trim();
  return {
    message: { text, blocks, attachments: [statusStrip(item)] },
    cut: (['question', 'answer'] as const).filter((part) => rooms[part].cut),
  };
}

/** A card for one person's eyes. It has no thread, and changes only when they act on it. */
export function renderCopy(item: Item, previous?: string, publicUrl?: string): Message {
  const { message } = renderCard(item, [], 1, previous, publicUrl);
  const { url } = item.delivery;
  const link = url
    ? [context(mrkdwn(`A copy. The thread is under <${url}|the card itself>.`))]
    : [];
  return { ...message, blocks: [...message.blocks, ...link] };
}

export function deadlineBlocks({ deadline, response, dismissal }: Item): KnownBlock[] {
  if (!deadline || (dismissal ? dismissal.reason !== 'expired' : response)) return [];
  const time = `⏳ *${dismissal ? 'The deadline was' : 'Answer by'} ${localTime(deadline.at)}*`;
  const fallback = deadline.fallback && plain(`If unanswered: ${deadline.fallback}`, 3000);
  return [context(mrkdwn(time), ...(fallback ? [fallback] : []))];
}

/** The key's name is shown beside a role, since an agent may give itself any role. */
export function bylineOf(item: Item): string {
  const { id, createdBy, createdByRole, workflowId, stage, taskId, assignee } = item;
  const asker = createdByRole === createdBy ? '' : `${clip(createdByRole, 60)} via `;
  return dotted(
    `From ${asker}${clip(createdBy, 60)}`,
    workflowId !== createdBy && `workflow ${clip(workflowId, 100)}`,
    stage && `stage ${clip(stage, 60)}`,
    taskId && `task ${clip(taskId, 60)}`,
    assignee && isEmail(assignee) && `for ${assignee}`,
    id,
  );
}
