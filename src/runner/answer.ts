import type { z } from 'zod';
import { loosen } from '../core/input/loosen.ts';
import { dotted, readInput } from '../core/input/parse.ts';

/** An agent crashed, hung or answered unreadably. The message is for it, and then for a person. */
export class AgentFailure extends Error {
  override readonly name = 'AgentFailure';
}

/**
 * Reads the JSON object that has `key`, bare or fenced amid prose. Where there are several, they
 * must agree: choosing among them could turn a quoted example into a pass.
 */
export function readAnswer<Schema extends z.ZodType>(
  schema: Schema,
  key: string,
  output: string,
): z.output<Schema> {
  const answers = objectsWith(key, output).map((json) => parse(schema, json));
  const answer = answers[0] ?? missing(key);
  if (answers.some((other) => JSON.stringify(other) !== JSON.stringify(answer))) {
    throw new AgentFailure(`The answer has several JSON objects with "${key}". Give one.`);
  }
  return answer;
}

/** Reads the data with which a worker ends. What comes before may quote JSON of its own. */
export function readData<Schema extends z.ZodType>(
  schema: Schema,
  key: string,
  work: string,
): z.output<Schema> {
  return parse(schema, objectsWith(key, work).at(-1) ?? missing(key));
}

function objectsWith(key: string, text: string): string[] {
  const hasKey = new RegExp(`"${key}"\\s*:`, 'i');
  return [...objectsIn(text)].filter((json) => hasKey.test(json));
}

function missing(key: string): never {
  throw new AgentFailure(`The answer has no JSON object with "${key}".`);
}

function parse<Schema extends z.ZodType>(schema: Schema, json: string): z.output<Schema> {
  let written: unknown;
  try {
    written = JSON.parse(json);
  } catch (error) {
    throw new AgentFailure(`The JSON in the answer is broken. ${String(error)}`);
  }
  // Models add fields of their own, which do no harm.
  const result = readInput(
    schema,
    loosen(schema, written, () => {}),
  );
  if ('value' in result) return result.value;
  const mistakes = result.mistakes.map(({ path, message }) => `${dotted(path)}: ${message}`);
  throw new AgentFailure(`The JSON in the answer is not as asked. ${mistakes.join(' ')}`);
}

/** The outermost stretches that open like a JSON object, each to its closing brace or the end. */
function* objectsIn(text: string): Generator<string> {
  const opening = /\{\s*"/g;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    opening.lastIndex = endOfObject(text, found.index);
    yield text.slice(found.index, opening.lastIndex);
  }
}

function endOfObject(text: string, start: number): number {
  const token = /"(?:[^"\\\n]|\\.)*"?|```|[{}]/g;
  token.lastIndex = start;
  let depth = 0;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    if (found[0] === '{') depth++;
    if (found[0] === '}') depth--;
    if (depth === 0 || found[0] === '```') return token.lastIndex;
  }
  return text.length;
}
