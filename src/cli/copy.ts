import { SetupError } from '../core/errors.ts';
import { count } from '../core/input/fields.ts';
import { copyToPostgres } from '../store/copy.ts';
import { isPostgres } from '../store/open.ts';

export async function copy(from: string, to: string): Promise<void> {
  if (from.includes('://') || !isPostgres(to)) {
    throw new SetupError(
      'Give a SQLite file, then a postgres:// URL: `handraise db copy handraise.db postgres://…`.',
    );
  }
  const { stderr } = process;
  const clearLine = stderr.isTTY ? '\r\x1b[K' : '';
  await copyToPostgres(from, to, (table, step, rows, total) => {
    if (step === 'verified')
      stderr.write(`${clearLine}${table}: ${count(rows)} copied and verified\n`);
    else if (stderr.isTTY) stderr.write(`${clearLine}${table}: ${count(rows)} of ${count(total)}`);
  });
  console.log(
    `Copied ${from}, which is left as it was. Set HANDRAISE_DB to the URL, and start the service.`,
  );
}
