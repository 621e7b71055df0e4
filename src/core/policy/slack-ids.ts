import { z } from 'zod';
import { HERE } from './policy.ts';

/** An id as Slack writes it, from `U0AAA`, `u0aaa`, `@U0AAA` or a pasted `<@U0AAA|name>`. */
function slackIdIn(written: string, initials: string): string | undefined {
  const bare = /^<?(?:@|!subteam\^)?([a-z0-9]{2,30})(?:\|[^>]*)?>?$/i.exec(written)?.[1] ?? '';
  // In lower case, only the digit in second place tells an id from a handle such as @support.
  const id = /^.\d/.test(bare) ? bare.toUpperCase() : bare;
  return /^[A-Z0-9]+$/.test(id) && initials.includes(id.charAt(0)) ? id : undefined;
}

function mentionableIn(written: string): string | undefined {
  return /^@?here$/i.test(written) ? HERE : slackIdIn(written, 'UWS');
}

/** `prefix:NAME`, from any letter case and spacing of the prefix. */
function prefixedIn(written: string, prefix: string): string | undefined {
  const [head, ...rest] = written.split(':');
  const name = rest.join(':').trim();
  return head?.trim().toLowerCase() === prefix && name ? `${prefix}:${name}` : undefined;
}

function idSchema(
  read: (written: string) => string | undefined,
  advice: string,
): z.ZodType<string, string> {
  return z.string().transform((written, context) => {
    const id = read(written.trim());
    if (id === undefined)
      context.addIssue(`"${written.slice(0, 80)}" is not an id. Use ${advice}.`);
    return id ?? z.NEVER;
  });
}

const SLACK_IDS = "a member ID (U…) or a group ID (S…), which Slack copies from a profile's menu";

export const mentionableSchema = idSchema(mentionableIn, SLACK_IDS);

export const targetSchema = idSchema(
  (written) => prefixedIn(written, 'pagerduty') ?? mentionableIn(written),
  `${SLACK_IDS}, or pagerduty:NAME`,
);

export const responderSchema = idSchema(
  (written) => prefixedIn(written, 'key') ?? slackIdIn(written, 'UWS'),
  `${SLACK_IDS}, or key:NAME`,
);

/** One person, never a group: an agent chooses this. */
export const assigneeSchema = idSchema(
  (written) =>
    z.email().max(200).safeParse(written).data?.toLowerCase() ?? slackIdIn(written, 'UW'),
  "one person's Slack member ID (U…) or email address",
);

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

export function isGroup(id: string): boolean {
  return id.startsWith('S');
}

export function isEmail(id: string): boolean {
  return id.includes('@');
}

/** The name in `pagerduty:NAME`. */
export function pagerIn(target: string): string | undefined {
  return /^pagerduty:(.+)$/.exec(target)?.[1];
}
