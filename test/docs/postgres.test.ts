import { expect, onTestFinished, test } from 'vitest';
import { Api } from '../support/api.ts';
import { canTestPostgres, startPostgres } from '../support/postgres-server.ts';
import { openPage, swap } from './pages.ts';
import { newReader, serve } from './reader.ts';

const page = openPage('docs/postgres.md');
const copy = page.take('sh', 'db copy');
const replica = page.take('sh', 'handraise serve');
const dump = page.take('sh', 'pg_dump');

test.runIf(canTestPostgres)('SQLite is copied, served by two replicas, and dumped', async () => {
  const postgres = await startPostgres('fsync=off');
  onTestFinished(() => postgres.remove());
  const database = `${postgres.url}/postgres`;
  const onOurs = (sample: string) =>
    swap(sample, 'postgres://handraise:PASSWORD@db.internal/handraise', database);
  const reader = newReader();
  const key = await reader.sh('handraise keys create builder --role agent');

  await reader.sh(onOurs(copy));
  const command = `${onOurs(replica).trim()} --no-slack`;
  const [one, other] = await Promise.all([serve(reader, command), serve(reader, command)]);
  const item = await new Api(() => one.url, key).ask('Ship build 812?');
  expect(await new Api(() => other.url, key).read(item)).toEqual(item);

  reader.env.HANDRAISE_DB = database;
  await reader.sh(dump);
  expect(await reader.sh('pg_restore --file=- monday.dump')).toContain('Ship build 812?');
});
