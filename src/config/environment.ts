import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { z } from 'zod';
import { SetupError } from '../core/errors.ts';
import { dotted, readInput } from '../core/input/parse.ts';

export type Environment = Record<string, string | undefined>;

/** The process's environment, over the `.env` file in the working directory. */
export function loadEnvironment(): Environment {
  return { ...(existsSync('.env') ? parse(readFileSync('.env')) : {}), ...process.env };
}

/** Reads the variables that `schema` names. An empty one counts as not set. */
export function readVariables<Schema extends z.ZodObject>(
  schema: Schema,
  environment: Environment,
): z.output<Schema> {
  const written = Object.keys(schema.shape).map((name) => [name, environment[name]?.trim()]);
  const result = readInput(schema, Object.fromEntries(written));
  if ('value' in result) return result.value;
  throw new SetupError(
    result.mistakes
      .map(({ path, message }) => `${dotted(path.slice(0, 1))}: ${message}`)
      .join('\n'),
  );
}

export function readDatabase(environment: Environment): string {
  return readVariables(z.object({ HANDRAISE_DB: z.string().default('handraise.db') }), environment)
    .HANDRAISE_DB;
}
