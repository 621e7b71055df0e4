import { z } from 'zod';
import { APP } from '../manifest.ts';
import { contentArguments, parseContent } from '../validation/message.ts';
import { flag, parseOr } from '../validation/parse.ts';
import type { Origin, Workspace } from '../workspace/workspace.ts';

const response = contentArguments.extend({
  response_type: z.enum(['ephemeral', 'in_channel']).optional(),
  replace_original: flag,
  delete_original: flag,
  thread_ts: z.string().optional(),
});

/** Applies what an app sends to a response URL, or in its acknowledgement of a command. */
export function respond({ messages }: Workspace, origin: Origin, body: unknown): void {
  const { user, channel, ts } = origin;
  const args = parseOr('invalid_payload', response, body);

  if (ts && args.delete_original) {
    messages.delete(messages.get({ channel, ts }, user), 'app');
  } else if (ts && args.replace_original !== false) {
    // Unless told not to, a response to a click overwrites the message, for everyone.
    messages.update(messages.get({ channel, ts }, user), parseContent(args, 'update'));
  } else {
    messages.post({
      ...parseContent(args, 'post'),
      channel,
      user: APP.userId,
      threadTs: args.thread_ts,
      onlyFor: args.response_type === 'in_channel' ? undefined : user,
    });
  }
}
