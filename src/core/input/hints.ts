import { z } from 'zod';

/** What a schema cannot say by its type alone about how it may be written. */
interface Hints {
  /** Even the word `null` is meant as text. */
  freeText?: true;
  /** A plain string stands for an object with only this field. */
  shorthand?: string;
  /** The fields of this nested object may also be written one level up. */
  inline?: string;
  /** A field of this object that is written but left empty is a mistake, not its default. */
  noBlanks?: true;
}

export const hints = z.registry<Hints>();

export function hinted<Schema extends z.ZodType>(schema: Schema, hint: Hints): Schema {
  hints.add(schema, hint);
  return schema;
}
