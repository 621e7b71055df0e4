import { z } from 'zod';
import { HERE } from './policy.ts';

/** An id as Slack writes it, from `U0AAA`, `u0aaa`, `@U0AAA` or a pasted `<@U0AAA|name>`. */
export function slackIdIn(written: string, initials: string): string | undefined {
  const bare =
    /^<?(?:@|#|!subteam\^)?([a-z0-9]{2,30})(?:\|[^>]*)?>?$/i.exec(written.trim())?.[1] ?? '';
  // In lower case, only the digit in second place tells an id from a handle such as @support.
  const id = /^.\d/.test(bare) ? bare.toUpperCase() : bare;
  return /^[A-Z0-9]+$/.test(id) && initials.includes(id.charAt(0)) ? id : undefined;
}

/** A user, a user group, or `@here`. */
export const mentionableSchema = z.string().transform((written, context) => {
  const id = /^@?here$/i.test(written.trim()) ? HERE : slackIdIn(written, 'UWS');
  if (id) return id;
  context.addIssue(
    `"${written}" is not an id. Use a member ID (U…) or a group ID (S…), which Slack copies from a profile's menu.`,
  );
  return z.NEVER;
});

/** An id, or `#name`. */
export const channelSchema = z
  .string()
  .trim()
  .regex(
    /^#?[^\s#<>|]{1,80}$/,
    'Give a channel id, such as C0123ABCD, or a name, such as "#agents".',
  )
  .overwrite((written) =>
    /^[CG][A-Z0-9]+$/.test(written) ? written : `#${written.replace('#', '').toLowerCase()}`,
  );
