import type { Reader } from '../layout/prose.ts';
import { bodyOf, buttonLabels, rowsOf, visibleText } from '../layout/rows.ts';
import { readLabel } from '../layout/text.ts';
import type { Block } from '../validation/blocks.ts';
import type { StoredMessage } from './messages.ts';
import type { StoredView } from './views.ts';

interface Readable {
  /** All that a reader sees, as plain text, with dates in UTC. */
  visibleText: string;
  buttons: string[];
}

/** A message at one moment; later changes do not reach it. */
export interface Message extends StoredMessage, Readable {}

/** A modal or an App Home at one moment. */
export interface View extends Readable {
  id: string;
  title: string;
  blocks: Block[];
  /** The labels of its inputs. */
  inputs: string[];
  /** The view as the app sent it. */
  definition: StoredView['definition'];
}

/** Something that the app did, and that people can see. */
export interface Activity {
  kind: 'post' | 'update' | 'delete' | 'ephemeral' | 'file' | 'reaction';
  at: number;
  message: Message;
  /** Who alone sees it. */
  to?: string;
  /** The reaction's name. */
  name?: string;
}

export function messageSnapshot(message: StoredMessage, reader: Reader): Message {
  const rows = [
    ...bodyOf(message, reader),
    ...message.attachments.flatMap(({ blocks }) => rowsOf(blocks, reader)),
  ];
  const texts = [visibleText(rows), ...message.files.map(({ title }) => title)];
  return {
    ...structuredClone(message),
    visibleText: texts.filter(Boolean).join('\n'),
    buttons: buttonLabels(rows),
  };
}

export function viewSnapshot(view: StoredView, reader: Reader): View {
  const definition = structuredClone(view.definition);
  const rows = rowsOf(definition.blocks, reader);
  const title = definition.type === 'modal' ? readLabel(definition.title, reader) : '';
  return {
    id: view.id,
    title,
    definition,
    blocks: definition.blocks,
    inputs: rows.flatMap(({ controls }) =>
      controls.filter(({ input }) => input).map(({ label }) => label),
    ),
    visibleText: [title, visibleText(rows)].filter(Boolean).join('\n'),
    buttons: buttonLabels(rows),
  };
}
