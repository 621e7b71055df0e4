/** What may stand between angle brackets: a mention, a command such as `!date`, or a link. */
export const MARKUP = /<(?:[@#!][^<>]+|[a-z][a-z\d+.-]*:[^<>\s|]+(?:\|[^<>]*)?)>/;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const escapeAll =
  (pattern: RegExp) =>
  (text: string): string =>
    text.replace(pattern, (match) => ENTITIES[match] ?? match);

/** As Slack stores what a person types. */
export const escapeTyped = escapeAll(new RegExp(`${MARKUP.source}|[&<>]`, 'g'));

/** As Slack stores what an app sends: entities that it wrote itself are left alone. */
export const escapeSent = escapeAll(new RegExp(`${MARKUP.source}|&(?:amp|lt|gt);|[&<>]`, 'g'));

export function unescape(text: string): string {
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}
