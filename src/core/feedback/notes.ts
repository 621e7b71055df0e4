import type { Actor } from '../access.ts';
import { invalid } from '../errors.ts';
import { iso } from '../time.ts';
import type { Draft } from './draft.ts';
import { tooLate } from './item.ts';
import type { NewNote } from './requests.ts';

const MAX_NOTES = 500;

/** Adds a note, and sends it to the card's thread. */
export function addNote(draft: Draft, actor: Actor, { content }: NewNote): void {
  const index = appendNote(draft, actor, content);
  if (draft.item.tracking.card) queueNote(draft, index);
}

/** Adds a note and returns its index. */
export function appendNote(draft: Draft, actor: Actor, content: string, at = draft.now): number {
  const { id, notes } = draft.item;
  if (draft.item.erasedAt) throw tooLate(draft.item);
  if (notes.length >= MAX_NOTES) {
    const message = `${id} has reached the limit of ${MAX_NOTES} notes. Continue in a new item.`;
    throw invalid({ path: '', message });
  }
  const fromAgent = actor.role === 'agent';
  const note = { author: actor.id, authorName: actor.name, fromAgent, content, at: iso(at) };
  draft.set({ notes: [...notes, note] }).log('feedback.noted', actor, { note: notes.length });
  if (!fromAgent) draft.track({ unread: true });
  return notes.length;
}

export function queueNote(draft: Draft, note: number): void {
  draft.queue({ kind: 'post-note', feedbackId: draft.item.id, note }, note);
}
