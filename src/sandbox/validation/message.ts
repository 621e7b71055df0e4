import { unemojify } from 'node-emoji';
import { z } from 'zod';
import { escapeSent } from '../escaping.ts';
import { refuse } from '../refusal.ts';
import { blockList, type Block } from './blocks.ts';
import { flag, fromJson, parseOr, problemsOf } from './parse.ts';
import { codePoints } from './text.ts';

const attachment = z.strictObject({
  color: z
    .string()
    .regex(/^(#?[\da-f]{6}|#[\da-f]{3}|good|warning|danger)$/i)
    .optional(),
  fallback: z.string().optional(),
  blocks: blockList.default([]),
});
export type Attachment = z.infer<typeof attachment>;

export interface Content {
  text: string;
  blocks: Block[];
  attachments: Attachment[];
  /** Whether a bare `@here` in `text` is a mention. */
  linkNames?: boolean;
  /** Whether `*` and `_` in `text` are shown as they are. */
  unformatted?: boolean;
}

export const contentArguments = z.object({
  text: z.string().optional(),
  blocks: z.unknown().optional(),
  attachments: z.unknown().optional(),
  link_names: flag,
  mrkdwn: flag,
  parse: z.string().optional(),
});
export type ContentArguments = z.infer<typeof contentArguments>;

export function allBlocks(surface: { blocks: Block[]; attachments?: Attachment[] }): Block[] {
  return [...surface.blocks, ...(surface.attachments ?? []).flatMap(({ blocks }) => blocks)];
}

export function parseContent(args: ContentArguments, use: 'post' | 'update'): Content {
  const content = {
    text: escapeSent(args.text ?? ''),
    blocks: parseOr('invalid_blocks', blockList, fromJson(args.blocks) ?? []),
    attachments: parseOr(
      'invalid_attachments',
      z.array(attachment).max(100),
      fromJson(args.attachments) ?? [],
    ),
    linkNames: args.link_names || args.parse === 'full',
    unformatted: args.mrkdwn === false,
  };
  const blocks = allBlocks(content);
  if (!content.text && blocks.length === 0) refuse('no_text', 'needs text, blocks or attachments');
  parseOr('invalid_blocks', blockList.max(50), blocks);
  checkMarkdownBudget(blocks);
  if (use === 'update' && Buffer.byteLength(unemojify(content.text)) > 4000) {
    refuse('msg_too_long', '/text: must be at most 4000 bytes, once escaped');
  }
  return content;
}

/** Only messages with a `markdown` block are known to have a limit as a whole. */
function checkMarkdownBudget(blocks: Block[]): void {
  const markdown = blocks.filter(({ type }) => type === 'markdown');
  if (textLength(markdown) > 12_000) {
    refuse('msg_blocks_too_long', 'markdown blocks hold 12000 characters between them');
  }
  if (markdown.length > 0 && textLength(blocks) > 13_200) {
    refuse('msg_blocks_too_long', 'a message with a markdown block holds 13200 characters');
  }
}

function textLength(node: unknown): number {
  if (typeof node !== 'object' || node === null) return 0;
  return Object.entries(node).reduce(
    (sum, [key, value]) =>
      sum + (key === 'text' && typeof value === 'string' ? codePoints(value) : textLength(value)),
    0,
  );
}

/** Why Slack would refuse this message; empty if it would not. */
export function checkMessage(message: ContentArguments, use: 'post' | 'update' = 'post'): string[] {
  return problemsOf(() => parseContent(message, use));
}
