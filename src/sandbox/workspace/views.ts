import type { ViewDefinition } from '../validation/view.ts';
import { newId, withIds } from './ids.ts';

export interface StoredView {
  id: string;
  user: string;
  definition: ViewDefinition;
}

/** Each person's App Home, and the modal that they have open. */
export class Views {
  readonly #open = new Map<`${ViewDefinition['type']} ${string}`, StoredView>();

  constructor(private readonly changed: () => void) {}

  shown(user: string, type: ViewDefinition['type']): StoredView | undefined {
    return this.#open.get(`${type} ${user}`);
  }

  find(id: string): StoredView | undefined {
    return [...this.#open.values()].find((view) => view.id === id);
  }

  /** A view that takes another's place keeps its id, and so what was entered in it. */
  show(user: string, definition: ViewDefinition): StoredView {
    const id = this.shown(user, definition.type)?.id ?? newId('V');
    const view = { id, user, definition: { ...definition, blocks: withIds(definition.blocks) } };
    this.#open.set(`${definition.type} ${user}`, view);
    this.changed();
    return view;
  }

  closeModal(user: string): void {
    this.#open.delete(`modal ${user}`);
    this.changed();
  }
}
