import { z } from 'zod';
import { hints } from './hints.ts';
import { fold, nearest } from './nearest.ts';

export type Path = PropertyKey[];
type Report = (path: Path, message: string) => void;
type Schema = z.core.$ZodType;
type Fields = Record<string, unknown>;

/**
 * Rewrites input as models and people write it into the one spelling that `schema` accepts, going
 * by each field's declared type. What it cannot mend it passes on, for the schema to refuse.
 */
export function loosen(schema: Schema, value: unknown, report: Report, path: Path = []): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) {
    const inner = schema.unwrap();
    return isAbsent(inner, value) ? undefined : loosen(inner, value, report, path);
  }
  if (schema instanceof z.ZodPipe) return loosen(schema.in, value, report, path);
  if (schema instanceof z.ZodObject) return loosenObject(schema, value, report, path);
  if (schema instanceof z.ZodArray) return loosenArray(schema, value, report, path);
  if (schema instanceof z.ZodUnion) return loosenUnion(schema, value);
  if (schema instanceof z.ZodCustom) return fromJson(value);
  if (schema instanceof z.ZodString) return asText(value, report, path);
  return typeof value === 'string' ? fromWord(schema, value.trim()) : value;
}

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** True of 64-bit ids, which lose their last digits as they are parsed. */
export function wasRounded(value: number): boolean {
  const size = Math.abs(value);
  return size === Infinity || (size > Number.MAX_SAFE_INTEGER && size <= 2 ** 64);
}

function asText(value: unknown, report: Report, path: Path): unknown {
  if (typeof value === 'number' && wasRounded(value)) {
    report(path, 'This number is too large to come back exactly. Send it in quotes.');
  }
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
}

function isAbsent(schema: Schema, value: unknown): boolean {
  if (typeof value !== 'string') return value === null || value === undefined;
  return !/\S/.test(value) || (value === 'null' && !hints.get(schema)?.freeText);
}

function fromWord(schema: Schema, word: string): unknown {
  if (schema instanceof z.ZodEnum) {
    return schema.options.find((option) => fold(String(option)) === fold(word)) ?? word;
  }
  if (schema instanceof z.ZodNumber) return /^-?\d+(\.\d+)?$/.test(word) ? Number(word) : word;
  if (schema instanceof z.ZodBoolean) return z.stringbool().safeParse(word).data ?? word;
  return word;
}

function fromJson(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function loosenArray(schema: z.ZodArray, written: unknown, report: Report, path: Path): unknown {
  const value = fromJson(written);
  if (value === null || value === undefined) return value;
  // A list that was meant as JSON but is broken must not pass as a list of one.
  if (typeof value === 'string' && /^\s*\[.*\]\s*$/s.test(value)) return value;

  const given: unknown[] = Array.isArray(value) ? value : [value];
  const entries = schema.element instanceof z.ZodEnum ? given.flatMap(splitAtCommas) : given;
  // One entry past the limit is enough for the schema to refuse the list, and quickly.
  const limit = schema.def.checks?.find((check) => check instanceof z.core.$ZodCheckMaxLength);
  return entries
    .slice(0, limit && limit._zod.def.maximum + 1)
    .map((entry, index) => loosen(schema.element, entry, report, [...path, index]));
}

/** Which alternative was meant is not known, so text stays as it is unless it is a list in JSON. */
function loosenUnion({ options }: z.ZodUnion, value: unknown): unknown {
  const list = options.some((option) => option instanceof z.ZodArray) && fromJson(value);
  return Array.isArray(list) ? list : value;
}

function splitAtCommas(entry: unknown): unknown[] {
  return typeof entry === 'string' ? entry.split(',').filter((word) => word.trim()) : [entry];
}

function loosenObject(schema: z.ZodObject, written: unknown, report: Report, path: Path): unknown {
  const { shorthand, inline, noBlanks } = hints.get(schema) ?? {};
  const value = fromJson(written);
  if (!isObject(value)) {
    const short = shorthand && written !== null && typeof written !== 'object';
    return short ? loosenObject(schema, { [shorthand]: written }, report, path) : value;
  }

  const nested = inline ? objectWithin(schema.shape[inline]) : undefined;
  const fields: Fields = {};
  const inlined: Fields = {};
  for (const [key, entry] of Object.entries(value)) {
    const own = nameIn(schema, key);
    const name = own ?? (nested && nameIn(nested, key));
    if (name === undefined) {
      report([...path, key], unknownField(key, schema, nested));
      continue;
    }
    const field = own ? schema.shape[name] : nested?.shape[name];
    const loosened = loosen(field, entry, report, [...path, name]);
    if (noBlanks && loosened === undefined) {
      report([...path, name], 'It is empty. Give it a value, or remove it to get the default.');
    }
    put(own ? fields : inlined, name, loosened, report, path);
  }

  if (inline && Object.keys(inlined).length > 0) {
    const target = (fields[inline] ??= {});
    for (const [name, entry] of Object.entries(inlined)) {
      if (isObject(target)) put(target, name, entry, report, path);
    }
  }
  return fields;
}

function put(fields: Fields, name: string, value: unknown, report: Report, path: Path): void {
  if (value === undefined) return;
  if (name in fields && !isSame(fields[name], value)) {
    report([...path, name], 'It is given twice, with different values. Keep one.');
  }
  fields[name] = value;
}

function isSame(one: unknown, other: unknown): boolean {
  try {
    return JSON.stringify(one) === JSON.stringify(other);
  } catch {
    // Nested deeper than the stack, so it is refused either way.
    return false;
  }
}

export function objectWithin(schema: Schema): z.ZodObject | undefined {
  if (schema instanceof z.ZodOptional) return objectWithin(schema.unwrap());
  return schema instanceof z.ZodObject ? schema : undefined;
}

function nameIn(schema: z.ZodObject, key: string): string | undefined {
  if (Object.hasOwn(schema.shape, key)) return key;
  const folded = fold(key);
  return Object.keys(schema.shape).find((name) => fold(name) === folded);
}

function unknownField(key: string, schema: z.ZodObject, nested?: z.ZodObject): string {
  const known = Object.keys({ ...schema.shape, ...nested?.shape });
  if (known.length === 0) return 'Unknown field. Leave it out.';
  return `Unknown field. Did you mean "${nearest(key, known)}"? Known fields: ${known.join(', ')}.`;
}
