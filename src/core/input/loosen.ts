import { z } from 'zod';
import { hints } from './hints.ts';
import { fold, nearest } from './nearest.ts';

export type Path = PropertyKey[];
type Report = (path: Path, message: string) => void;
type Schema = z.core.$ZodType;
type Fields = Record<string, unknown>;
type Mend = (value: unknown, report: Report, path: Path) => unknown;

const yesOrNo = z.stringbool();
const menders = new WeakMap<Schema, Mend>();

/**
 * Rewrites input as models and people write it into the one spelling that `schema` accepts, going
 * by each field's declared type. What it cannot mend it passes on, for the schema to refuse.
 */
export function loosen(schema: Schema, value: unknown, report: Report): unknown {
  // Looking a schema over costs more than mending a value, so it is done once.
  const mend = menders.get(schema) ?? menderOf(schema);
  menders.set(schema, mend);
  return mend(value, report, []);
}

function menderOf(schema: Schema): Mend {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) {
    return optionalMender(schema.unwrap());
  }
  if (schema instanceof z.ZodPipe) return menderOf(schema.in);
  if (schema instanceof z.ZodObject) return objectMender(schema);
  if (schema instanceof z.ZodArray) return arrayMender(schema);
  if (schema instanceof z.ZodUnion) return unionMender(schema);
  if (schema instanceof z.ZodCustom) return fromJson;
  if (schema instanceof z.ZodString) return asText;
  return (value) => (typeof value === 'string' ? fromWord(schema, value.trim()) : value);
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

function optionalMender(inner: Schema): Mend {
  const mend = menderOf(inner);
  const kinds = inner instanceof z.ZodUnion ? inner.options : [inner];
  const freeText = kinds.some((kind) => hints.get(kind)?.freeText);
  const isAbsent = (value: unknown): boolean =>
    typeof value === 'string'
      ? !/\S/.test(value) || (value === 'null' && !freeText)
      : value === null || value === undefined;
  return (value, report, path) => (isAbsent(value) ? undefined : mend(value, report, path));
}

function fromWord(schema: Schema, word: string): unknown {
  if (schema instanceof z.ZodEnum) {
    return schema.options.find((option) => fold(String(option)) === fold(word)) ?? word;
  }
  if (schema instanceof z.ZodNumber) return /^-?\d+(\.\d+)?$/.test(word) ? Number(word) : word;
  if (schema instanceof z.ZodBoolean) return yesOrNo.safeParse(word).data ?? word;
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

function arrayMender({ element, def }: z.ZodArray): Mend {
  const mend = menderOf(element);
  const holdsWords = element instanceof z.ZodEnum;
  const limit = def.checks?.find((check) => check instanceof z.core.$ZodCheckMaxLength);

  return (written, report, path) => {
    const value = fromJson(written);
    if (value === null || value === undefined) return value;
    // A list that was meant as JSON but is broken must not pass as a list of one.
    if (typeof value === 'string' && /^\s*\[.*\]\s*$/s.test(value)) return value;

    const given: unknown[] = Array.isArray(value) ? value : [value];
    const entries = holdsWords ? given.flatMap(splitAtCommas) : given;
    // One entry past the limit is enough for the schema to refuse the list, and quickly.
    return entries
      .slice(0, limit && limit._zod.def.maximum + 1)
      .map((entry, index) => mend(entry, report, [...path, index]));
  };
}

/** Which alternative was meant is not known, so text stays as it is unless it is a list in JSON. */
function unionMender({ options }: z.ZodUnion): Mend {
  const takesList = options.some((option) => option instanceof z.ZodArray);
  return (value) => {
    const list = takesList && fromJson(value);
    return Array.isArray(list) ? list : value;
  };
}

function splitAtCommas(entry: unknown): unknown[] {
  return typeof entry === 'string' ? entry.split(',').filter((word) => word.trim()) : [entry];
}

function objectMender(schema: z.ZodObject): Mend {
  const { shorthand, inline, noBlanks } = hints.get(schema) ?? {};
  const nested = inline ? objectWithin(schema.shape[inline]) : undefined;
  const known = [...fieldsOf(schema, true), ...fieldsOf(nested, false)];
  const names = [...new Set(known.map(({ name }) => name))];
  // Of two fields with one spelling, the object's own wins.
  const spellings = new Map(
    known.toReversed().flatMap((field) => [
      [field.name, field],
      [fold(field.name), field],
    ]),
  );

  return (written, report, path) => {
    let value = fromJson(written);
    if (!isObject(value) && shorthand && typeof written !== 'object') {
      value = { [shorthand]: written };
    }
    if (!isObject(value)) return value;

    const fields: Fields = {};
    const inlined: Fields = {};
    for (const key of Object.keys(value)) {
      const field = spellings.get(key) ?? spellings.get(fold(key));
      if (!field) {
        report([...path, key], unknownField(key, names));
        continue;
      }
      const { name, isOwn, mend } = field;
      const mended = mend(value[key], report, [...path, name]);
      if (noBlanks && mended === undefined) {
        report([...path, name], 'It is empty. Give it a value, or remove it to get the default.');
      }
      put(isOwn ? fields : inlined, name, mended, report, path);
    }

    if (!inline) return fields;
    for (const [name, entry] of Object.entries(inlined)) {
      const target = (fields[inline] ??= {});
      if (isObject(target)) put(target, name, entry, report, path);
    }
    return fields;
  };
}

function fieldsOf(
  schema: z.ZodObject | undefined,
  isOwn: boolean,
): { name: string; isOwn: boolean; mend: Mend }[] {
  const fields = Object.entries<Schema>(schema?.shape ?? {});
  return fields.map(([name, field]) => ({ name, isOwn, mend: menderOf(field) }));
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

function unknownField(key: string, known: string[]): string {
  if (known.length === 0) return 'Unknown field. Leave it out.';
  return `Unknown field. Did you mean "${nearest(key, known)}"? Known fields: ${known.join(', ')}.`;
}
