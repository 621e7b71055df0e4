import { refuse } from '../refusal.ts';
import type { ViewDefinition } from '../validation/view.ts';
import { newId, withIds } from './ids.ts';

export interface StoredView {
  id: string;
  user: string;
  /** Changes with each update, so that an app can avoid overwriting a newer one. */
  hash: string;
  definition: ViewDefinition;
}

/** Each person's App Home and their stack of open modals. */
export class Views {
  #open: StoredView[] = [];

  constructor(private readonly changed: () => void) {}

  /** The person's App Home, or the modal on top. */
  shown(user: string, type: ViewDefinition['type']): StoredView | undefined {
    return this.#open.findLast((view) => view.user === user && view.definition.type === type);
  }

  find(id?: string, externalId?: string): StoredView | undefined {
    return this.#open.find((view) =>
      id ? view.id === id : externalId && view.definition.external_id === externalId,
    );
  }

  add(user: string, definition: ViewDefinition): StoredView {
    const view = { id: newId('V'), user, hash: '', definition };
    this.#open.push(view);
    return this.update(view, definition);
  }

  update(view: StoredView, definition: ViewDefinition, expectedHash?: string): StoredView {
    if (expectedHash && expectedHash !== view.hash) refuse('hash_conflict');
    view.definition = { ...definition, blocks: withIds(definition.blocks) };
    view.hash = newId();
    this.changed();
    return view;
  }

  close(view: StoredView): void {
    this.#open = this.#open.filter((other) => other !== view);
    this.changed();
  }

  closeModals(user: string): void {
    this.#open = this.#open.filter((view) => view.user !== user || view.definition.type === 'home');
    this.changed();
  }
}
