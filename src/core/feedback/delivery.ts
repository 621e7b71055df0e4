import { owe, ping, union } from '../policy/ping.ts';
import { MINUTE } from '../time.ts';
import { endUnanswered } from './close.ts';
import type { Draft } from './draft.ts';
import { leaveTrace, queueErasure } from './erase.ts';
import { type Card, isOpen, type Item, type Trace } from './item.ts';
import { queueNote } from './notes.ts';

/** Where cards go. */
export type Outlet = 'slack' | 'sandbox' | 'none';

const PATIENCE = 5 * MINUTE;

export function queueCard(draft: Draft): void {
  draft.set({ delivery: { state: 'queued' } }).track({ card: undefined });
  draft.queue({ kind: 'post-card', feedbackId: draft.item.id });
}

export interface Posted extends Pick<Card, 'channel' | 'ts'> {
  url: string;
  /** The item as it was when the card was made from it. */
  from: Item;
  /** An earlier attempt posted it, so what it shows is not known. */
  found: boolean;
  /** Why it mentioned nobody, if it was kept from doing so. */
  hushed?: 'flood' | 'quiet hours';
}

/** Whom a card mentions as it is posted. */
export function audienceOf({ assignee, tracking }: Item): string[] {
  return union(tracking.mentions, assignee ? [assignee] : []);
}

export function cardPosted(draft: Draft, { channel, ts, url, from, found, hushed }: Posted): void {
  const { item } = draft;
  if (item.tracking.card) return discardTwinCard(draft, { channel, ts });
  const notified = hushed ? [] : audienceOf(from);
  const mentioned = hushed ? [] : from.tracking.mentions;
  const error = detourOf(item);
  draft
    .set({ delivery: { state: 'posted', url, error } })
    .track({ card: { channel, ts, mentioned, uploads: [] } });
  draft.log('feedback.posted', undefined, { channel, notified });
  if (found || from.version !== item.version) draft.redraw();
  // Catching up passes over a card that nobody knows of, and this one may have replies by now.
  if (found) draft.queue({ kind: 'read-thread', feedbackId: item.id });

  const notify = audienceOf(item).filter((id) => !notified.includes(id));
  if (isOpen(item) && !item.claimedUntil && notify.length > 0) {
    owe(
      draft,
      ping({
        notify,
        loud: item.tracking.mentions.length > 0,
        reason: hushed === 'flood' ? 'flood' : 'waiting',
      }),
    );
  }
  item.notes.forEach((_, index) => queueNote(draft, index));
}

/** A sender that was frozen past its lease, or a post that Slack took very late, made a second card. */
export function discardTwinCard(draft: Draft, posted: Trace): void {
  const { card } = draft.item.tracking;
  if (!card || (card.channel === posted.channel && card.ts === posted.ts)) return;
  queueErasure(draft, posted);
}

/** The route's channel refused the card, so the default channel gets it. */
export function detour(draft: Draft, code: string): void {
  draft.track({ route: { ...draft.item.tracking.route, refusedWith: code } });
  draft.log('feedback.delivery_changed', undefined, { reason: code });
  draft.queue({ kind: 'post-card', feedbackId: draft.item.id });
}

export function detourOf({ tracking: { route } }: Item): string | undefined {
  return (
    route?.refusedWith &&
    `This was meant for ${route.channel}, but Slack answered ${route.refusedWith} there, so it went to the default channel.`
  );
}

/** Sends to the thread, once, each text that the card had to cut. */
export function uploadCutTexts(draft: Draft, cut: Card['uploads']): void {
  const { id: feedbackId, tracking } = draft.item;
  const { card } = tracking;
  const missing = cut.filter((part) => !card?.uploads.includes(part));
  if (!card || missing.length === 0) return;
  draft.track({ card: { ...card, uploads: [...card.uploads, ...missing] } });
  for (const part of missing) draft.queue({ kind: 'upload', feedbackId, part }, part);
}

/** Someone deleted the message. An open item gets a new one. */
export function cardGone(draft: Draft, ts: string): void {
  const { card } = draft.item.tracking;
  if (card?.ts !== ts) return;
  leaveTrace(draft, { channel: card.channel, ts });
  if (isOpen(draft.item)) queueCard(draft);
  else draft.set({ delivery: { state: 'off' } }).track({ card: undefined });
  draft.log('feedback.delivery_changed', undefined, { reason: 'card_deleted' });
}

export interface DeliveryProblem {
  /** For the agent and the operator: what is wrong, and how to fix it. */
  message: string;
  /** Trying again will not help until someone acts. */
  permanent: boolean;
}

/** A passing problem is not reported until it has lasted. Either way, delivery goes on trying. */
export function deliveryTroubled(draft: Draft, { message, permanent }: DeliveryProblem): void {
  const { item, now } = draft;
  if (!isOpen(item) || item.tracking.card || item.delivery.error === message) return;
  if (!permanent && !isOverdue(item, now)) return;
  if (item.delivery.state !== 'failed') draft.track({ unread: true });
  draft.set({ delivery: { state: 'failed', error: message } }).log('feedback.delivery_failed');
}

function isOverdue(item: Item, now: number): boolean {
  return now - Date.parse(item.createdAt) >= PATIENCE;
}

/** Brings an open item from an earlier run into line with where cards go now. */
export function adoptOutlet(draft: Draft, outlet: Outlet): void {
  const { delivery, tracking } = draft.item;
  const logChange = (): Draft => draft.log('feedback.delivery_changed', undefined, { outlet });
  if (outlet === 'slack' && tracking.sandbox) {
    draft.track({ card: undefined });
    endUnanswered(draft, {
      reason: 'withdrawn',
      note: 'It was asked in the sandbox, and Slack is now connected.',
    });
  } else if (outlet === 'none' && !tracking.card && delivery.state !== 'off') {
    draft.set({ delivery: { state: 'off' } });
    logChange();
  } else if (
    outlet === 'slack' ? delivery.state === 'off' : outlet === 'sandbox' && tracking.sandbox
  ) {
    // The sandbox keeps no messages between runs, so its cards are posted again too.
    queueCard(draft);
    logChange();
  }
}
