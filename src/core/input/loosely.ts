import { z } from 'zod';
import { loosen } from './loosen.ts';

/** `schema`, taking loose input wherever it is parsed: inside a record, or by another library. */
export function loosely<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodType<z.output<Schema>, z.input<Schema>> {
  return z.preprocess(
    (value: z.input<Schema>, context) =>
      loosen(schema, value, (path, message) => context.addIssue({ code: 'custom', path, message })),
    schema,
  );
}
