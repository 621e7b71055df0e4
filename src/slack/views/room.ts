import type { RichTextBlockElement } from '@slack/types';
import { fromMarkdown } from '../richtext/from-markdown.ts';
import { clip } from '../richtext/measure.ts';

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

  #scaled(amount: number): number {
    return Math.ceil(amount * this.scale);
  }
}
