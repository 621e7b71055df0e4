import type { KnownBlock, RichTextBlockElement } from '@slack/types';
import { fromMarkdown } from '../richtext/from-markdown.ts';
import { clip } from '../richtext/measure.ts';
import { context, mrkdwn } from './blocks.ts';

/** How much of its usual room a message gets: all, or less after Slack refused it. */
export type Scale = 1 | 0.25;

/** Fits texts into a message, and remembers whether any had to be cut. */
export class Room {
  cut = false;

  constructor(private readonly scale: Scale = 1) {}

  text(text: string, width: number): string {
    const shown = clip(text, this.#scaled(width));
    this.cut ||= shown !== text;
    return shown;
  }

  markdown(markdown: string, width: number): RichTextBlockElement[] {
    const { elements, cut } = fromMarkdown(markdown, this.#scaled(width));
    this.cut ||= cut;
    return elements;
  }

  first<Entry>(entries: Entry[], most: number): Entry[] {
    const shown = entries.slice(0, this.#scaled(most));
    this.cut ||= shown.length < entries.length;
    return shown;
  }

  /** Says that something was cut, if it was, and `where` it is whole. */
  notice(where = 'The whole text follows in the thread.'): KnownBlock[] {
    return this.cut ? [context(mrkdwn(`✂️ Cut to fit. ${where}`))] : [];
  }

  #scaled(amount: number): number {
    return Math.ceil(amount * this.scale);
  }
}
