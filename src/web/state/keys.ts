import { useLayoutEffect } from 'preact/hooks';

const TYPING = 'textarea, select, input:not([type=checkbox])';

/** Hears the keys that are pressed outside any field or dialog. `onKey` says if it used one. */
export function useKeys(onKey: (event: KeyboardEvent) => boolean): void {
  useLayoutEffect(() => {
    function listener(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (document.querySelector('dialog[open]')) return;
      const field = document.activeElement?.closest<HTMLElement>(TYPING);
      if (field && event.key === 'Escape') leave(field);
      if (!field && onKey(event)) event.preventDefault();
    }
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  });
}

/** Presses, or goes to, the control whose `data-key` this is: on the current card, or on the page. */
export function pressShortcut({ key, repeat }: KeyboardEvent): boolean {
  const card = document.activeElement?.closest('.card') ?? document.querySelector('.detail .card');
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const control =
    card?.querySelector<HTMLElement>(selector) ??
    document.querySelector<HTMLElement>(`${selector}:not(.card *)`);
  if (!control || repeat) return false;
  if (control.matches(TYPING)) control.focus();
  else control.click();
  return true;
}

/** How far `j` or `k` moves. Any other key, not at all. */
export function stepOf({ key }: KeyboardEvent): number {
  return { j: 1, k: -1 }[key] ?? 0;
}

function leave(field: HTMLElement): void {
  field.blur();
  field.closest<HTMLElement>('.card')?.focus();
}
