import type {
  ActionsBlock,
  Button,
  ContextBlock,
  KnownBlock,
  MessageAttachment,
  MrkdwnElement,
  PlainTextElement,
  RichTextBlock,
  RichTextBlockElement,
  RichTextElement,
  RichTextSection,
  RichTextText,
  SectionBlock,
} from '@slack/types';
import { HERE } from '../../core/policy/policy.ts';
import { isGroup } from '../../core/policy/slack-ids.ts';
import { clip } from '../richtext/measure.ts';

// Two kinds of text meet here. The app's own words go in `mrkdwn`. Anyone else's go only in
// `plain` and `span`, which Slack never parses, so that they can neither ping nor format.

export interface Message {
  text: string;
  blocks: KnownBlock[];
  attachments?: MessageAttachment[];
}

export function mrkdwn(text: string): MrkdwnElement {
  return { type: 'mrkdwn', text, verbatim: true };
}

export function plain(text: string, width = 2000): PlainTextElement {
  return { type: 'plain_text', text: clip(text, width), emoji: false };
}

export function span(text: string, style?: RichTextText['style']): RichTextText {
  return { type: 'text', text, style };
}

export function line(...elements: RichTextElement[]): RichTextSection {
  return { type: 'rich_text_section', elements };
}

export function bullets(elements: RichTextSection[]): RichTextBlockElement {
  return { type: 'rich_text_list', style: 'bullet', elements };
}

export function richText(...elements: RichTextBlockElement[]): RichTextBlock {
  return { type: 'rich_text', elements };
}

export function section(text: string): SectionBlock {
  return { type: 'section', text: mrkdwn(text) };
}

export function context(...elements: ContextBlock['elements']): ContextBlock {
  return { type: 'context', elements };
}

export function actions(blockId: string, elements: ActionsBlock['elements']): ActionsBlock {
  return { type: 'actions', block_id: blockId, elements };
}

export function button(actionId: string, label: string, more: Partial<Button> = {}): Button {
  return { type: 'button', action_id: actionId, text: plain(label, 75), ...more };
}

/** For `mrkdwn`: the only place where a mention is ever made. */
export function mention(ids: string[]): string {
  const markup = (id: string): string => {
    if (id === HERE) return '<!here>';
    return isGroup(id) ? `<!subteam^${id}>` : `<@${id}>`;
  };
  return ids.map(markup).join(' ');
}

/** For `mrkdwn`: a time that Slack shows in each reader's own zone. */
export function localTime(time: string): string {
  const seconds = Math.floor(Date.parse(time) / 1000);
  return `<!date^${seconds}^{date_short_pretty} {time}|${time.slice(0, 16).replace('T', ' ')} UTC>`;
}

export function oneLine(text: string): string {
  return text.replaceAll(/\s+/g, ' ').trim();
}

/** The parts that are there, with a dot between them. */
export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('  ·  ');
}
