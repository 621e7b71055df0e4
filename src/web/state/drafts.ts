import { useState } from 'preact/hooks';
import type { Feedback } from '../../core/feedback/schema.ts';
import { identity } from './session.ts';

export interface Draft {
  /** Absent until something is typed. */
  text?: string;
  /** The browser would not store it, so a reload would lose it. */
  unsaved: boolean;
  set: (text?: string) => void;
}

const PREFIX = 'handraise.draft';

/** Typed text that outlives a reload. A component must keep to one `name` while it is mounted. */
export function useDraft(...name: string[]): Draft {
  const key = PREFIX + JSON.stringify([identity.peek()?.id, ...name]);
  const [state, setState] = useState(() => ({ text: read(key), unsaved: false }));
  return { ...state, set: (text) => setState({ text, unsaved: !write(key, text) }) };
}

/** Ids start anew with each database, so the time is part of the name. */
export function useItemDraft({ id, createdAt }: Feedback, field: 'reply' | 'edit'): Draft {
  return useDraft(id, createdAt, field);
}

export function forgetDrafts(): void {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  for (const key of keys) localStorage.removeItem(key);
}

function read(key: string): string | undefined {
  return localStorage.getItem(key) ?? undefined;
}

function write(key: string, text?: string): boolean {
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
