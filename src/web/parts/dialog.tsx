import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../state/action.ts';
import { Problem } from './states.tsx';

interface Props {
  title: string;
  /** The dialog closes once this has succeeded. Without it, there is only something to read. */
  submit?: { label: string; send: () => Promise<unknown> };
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, submit, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const { busy, error, run } = useAction();
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function onSubmit(event: Event): void {
    event.preventDefault();
    if (submit) run(() => submit.send().then(close));
  }

  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <Problem error={error} />
        <div class="buttons end">
          <button type="button" onClick={close}>
            {submit ? 'Cancel' : 'Close'}
          </button>
          {submit && (
            <button class="primary" disabled={busy}>
              {submit.label}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
