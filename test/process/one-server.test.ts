import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { handraiseIn } from '../support/process.ts';

test('a second server on one SQLite file is refused, by any path, until the first is gone', async () => {
  const handraise = handraiseIn();
  const first = await handraise.serve({}, '--no-slack');
  symlinkSync('handraise.db', join(handraise.folder, 'alias.db'));

  const second = await handraise.run(['serve', '--no-slack'], { HANDRAISE_DB: 'alias.db' });
  expect(second).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Another Handraise server'),
  });

  await first.stop('SIGKILL');
  const { url } = await handraise.serve({}, '--no-slack');
  expect((await fetch(`${url}/healthz`)).status).toBe(200);
});
