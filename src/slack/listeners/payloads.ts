import { z } from 'zod';
import type { Actor } from '../../core/access.ts';
import type { SlackContext } from '../context.ts';

const choice = z.object({ value: z.string() });

/** A control's state, whatever its kind, as a list of values. */
export const valuesSchema = z
  .object({
    value: z.string().nullish(),
    selected_user: z.string().nullish(),
    selected_option: choice.nullish(),
    selected_options: z.array(choice).nullish(),
  })
  .transform(({ value, selected_user, selected_option, selected_options }) =>
    [
      value,
      selected_user,
      selected_option?.value,
      ...(selected_options ?? []).map((option) => option.value),
    ].filter((entry) => typeof entry === 'string'),
  );

/** By block, then by action. */
export const stateSchema = z.object({
  values: z.record(z.string(), z.record(z.string(), valuesSchema)),
});

export const userSchema = z.object({
  id: z.string(),
  name: z.string().optional(),
  username: z.string().optional(),
  team_id: z.string().optional(),
});

export function actorOf(
  { people }: SlackContext,
  user: z.output<typeof userSchema>,
): Promise<Actor> {
  return people.actor(user.id, { name: user.name ?? user.username, teamId: user.team_id });
}
