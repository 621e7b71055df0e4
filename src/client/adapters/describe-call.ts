import { isObject } from '../../core/input/loosen.ts';
import { fenceAround } from '../../core/markdown.ts';

export interface ToolCall {
  name: string;
  input: unknown;
  /** More for the person to read, shown as the input is. */
  about?: Record<string, string | undefined>;
}

/** Characters that show as nothing, or that change how their neighbours show. */
const UNSEEN = /(?![\n\t ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;
const LONGEST_INLINE = 80;
const BULKY = 1000;

/** A tool call in Markdown, whole. All that a model wrote is set as code, so none of it is markup. */
export function describeCall({ name, input, about = {} }: ToolCall): string {
  const fields = [...Object.entries(isObject(input) ? input : { input }), ...Object.entries(about)]
    .filter(([, value]) => value !== undefined)
    .map(([field, value]) => describeField(field, value));
  // A card shows only its first part, so a long field must not push the others off it.
  const ordered = fields.toSorted((a, b) => Number(a.length > BULKY) - Number(b.length > BULKY));
  return [`Allow ${inlineCode(name)}?`, ...ordered].join('\n\n');
}

function describeField(name: string, value: unknown): string {
  const label = /^[a-z][\w-]*$/i.test(name) ? `**${name}**` : inlineCode(name);
  const text = typeof value === 'string' && value.trim() ? value : JSON.stringify(value, null, 2);
  const isShort = text.length <= LONGEST_INLINE && !/\s/.test(text);
  return isShort ? `${label} ${inlineCode(text)}` : `${label}\n${codeBlock(text)}`;
}

function inlineCode(text: string): string {
  const ticks = fenceAround(text, 1);
  const padding = text.includes('`') ? ' ' : '';
  return ticks + padding + visible(text).replaceAll('\n', spelledOut) + padding + ticks;
}

function codeBlock(text: string): string {
  const fence = fenceAround(text);
  return [fence, visible(text), fence].join('\n');
}

function visible(text: string): string {
  return text.replaceAll(UNSEEN, spelledOut);
}

function spelledOut(character: string): string {
  return `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;
}
