import type { Actor } from '../access.ts';
import { iso } from '../time.ts';
import type { Draft } from './draft.ts';
import { isAskedBy, isOpen, type Item } from './item.ts';

/**
 * Tells whether a wait that began at this item is over. What the asking key has not read counts too,
 * or a note that came between two waits would sit unseen until the second one timed out.
 */
export function newsSince({ notes, delivery }: Item, reader: Actor): (item: Item) => boolean {
  const [notesSeen, hadFailed] = [notes.length, delivery.state === 'failed'];
  return (item) => {
    if (!isOpen(item) || (isAskedBy(item, reader) && item.tracking.unread)) return true;
    const noted = item.notes.slice(notesSeen).some((note) => !note.fromAgent);
    return noted || (item.delivery.state === 'failed' && !hadFailed);
  };
}

/** Records that the asking key has been handed the item as it is. */
export function markRead(draft: Draft, reader: Actor): void {
  const { item } = draft;
  if (!isAskedBy(item, reader)) return;
  if (item.tracking.unread) draft.track({ unread: undefined });
  markEndingReceived(draft, reader);
}

/** Records that the agent knows how its item ended. With no `reader`, a webhook told it. */
export function markEndingReceived(draft: Draft, reader?: Actor): void {
  const { item } = draft;
  if (item.response && !item.receivedAt) {
    draft
      .set({ receivedAt: iso(draft.now) })
      .log('feedback.received', reader)
      .redraw();
  } else if (item.status === 'dismissed' && !item.tracking.dismissalRead) {
    draft.track({ dismissalRead: true }).redraw();
  }
}
