import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { choragenItem, folderWith } from '../archive/setup.ts';
import { Api } from '../support/api.ts';
import { expectSoon, handraiseIn } from '../support/process.ts';

test('beside a running server, import adds items and export --watch follows', async () => {
  const handraise = handraiseIn();
  const { url } = await handraise.serve({}, '--no-slack');
  const agent = new Api(() => url, await handraise.newKey('builder', 'agent'));
  const watcher = handraise.start(['export', 'out', '--watch']);
  await watcher.prints(/Watching/);
  const isExported = (file: string) => existsSync(join(handraise.folder, 'out/workflows', file));

  const dir = folderWith({
    ...choragenItem('w', 'FB-009'),
    'workflows/w/feedback/2.json': '\x1b[',
  });
  const imported = await handraise.run(['import', dir]);
  expect(imported).toMatchObject({ code: 1, stdout: expect.stringContaining('1 item,') });
  expect(imported.stderr).toContain('2.json: It is not valid JSON');
  expect(imported.stderr).not.toContain('\x1b');

  await agent.ask('Ship it?');
  await expectSoon(() => isExported('builder/feedback/FB-002.json')).toBe(true);
  expect(isExported('w/feedback/FB-001.json')).toBe(true);
  expect(await watcher.stop('SIGINT')).toMatchObject({ code: 0, stderr: '' });
  expect(await handraise.run(['import', 'out'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('0 items'),
  });
});
