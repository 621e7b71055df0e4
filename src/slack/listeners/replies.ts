import { Refusal } from '../../core/errors.ts';
import type { Reply } from '../../core/feedback/replies.ts';
import type { JobResult, SlackReply } from '../../core/jobs.ts';
import { SECOND } from '../../core/time.ts';
import { takeReply, tellAuthor } from '../../service/replies.ts';
import type { SlackContext } from '../context.ts';
import { toMarkdown } from '../richtext/to-markdown.ts';

const OPENING_MENTION = /^\s*(?:<@(\w+)[^>]*>|<!(?:subteam|here|channel|everyone)[^>]*>)[\s:,]*/;

/** Applies a reply that was saved as a job. */
export async function readReply(slack: SlackContext, reply: SlackReply): Promise<JobResult> {
  const { service, people } = slack;
  // Asked first: a card that is recorded between the two questions is then found by the second.
  const cardMayBeUnrecorded = await service.store.jobs.hasUnsureCard();
  const item = await service.store.feedback.byCard(reply.channel, reply.threadTs);
  if (!item) {
    if (cardMayBeUnrecorded) return { retryAfter: SECOND };
    if (reply.toApp)
      await tellAuthor(
        service,
        reply,
        "No agent hears replies here. Reply in the card's own thread.",
      );
    return 'done';
  }

  const actor = await people.actor(reply.user, { teamId: reply.userTeam });
  const said = await wordsOf(slack, reply);
  try {
    if (said.content) await takeReply(service, actor, item.id, said);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === 'store_unavailable') throw error;
    await tellAuthor(service, reply, error.message);
  }
  return 'done';
}

async function wordsOf(
  { link, people }: SlackContext,
  { ts, text, files }: SlackReply,
): Promise<Reply> {
  const [opening, addressee] = OPENING_MENTION.exec(text) ?? [];
  const toApp = addressee === (await link.workspace()).botUserId;
  const typed = toApp ? text.slice(opening?.length) : text;

  const mentioned = new Set(Array.from(typed.matchAll(/<@(\w+)/g), ([, id = '']) => id));
  await Promise.all([...mentioned].slice(0, 5).map((id) => people.nameOf(id)));
  const words = toMarkdown(typed, (id) => people.knownName(id)).trim();
  const links = files.map(({ name, url }) => (url ? `[${name}](${url})` : name));
  return {
    ts,
    content: [words, ...links].filter(Boolean).join('\n\n'),
    aside: !words || (opening !== undefined && !toApp),
  };
}
