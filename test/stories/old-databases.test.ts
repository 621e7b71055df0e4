import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { readSettings } from '../../src/config/settings.ts';
import { startSandbox } from '../../src/sandbox/index.ts';
import { startServer } from '../../src/server.ts';
import { createLogger } from '../../src/service/log.ts';
import { openStore } from '../../src/store/open.ts';
import { Api } from '../support/api.ts';
import { newPostgres, query } from '../support/database.ts';
import { slackSettings } from '../support/program.ts';
import { scratchFolder } from '../support/scratch.ts';

const DUMPS = join(import.meta.dirname, '../dumps');

async function restore(folder: string) {
  if (inject('postgresUrl')) {
    const url = await newPostgres();
    await query(url, readFileSync(join(folder, 'postgres.sql'), 'utf8'));
    return url;
  }
  const file = join(scratchFolder(), 'handraise.db');
  copyFileSync(join(folder, 'handraise.sqlite'), file);
  return file;
}

test.each(readdirSync(DUMPS))(
  'the database of %s opens whole, and its work goes on',
  async (release) => {
    const folder = join(DUMPS, release);
    const { time, keys, reads } = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
    const clock = () => time;
    const sandbox = await startSandbox({ now: clock });
    const store = await openStore(await restore(folder));
    const settings = readSettings({ ...slackSettings(sandbox), PORT: '0' });
    const server = await startServer({
      settings,
      store,
      clock,
      log: createLogger({ write() {} }),
      manual: true,
    });
    onTestFinished(async () => {
      await server.close();
      await Promise.all([store.close(), sandbox.close()]);
    });
    const [agent, admin] = [
      new Api(() => server.url, keys.agent),
      new Api(() => server.url, keys.admin),
    ];

    for (const [path, expected] of Object.entries<object>(reads))
      expect((await admin.get(path)).body, path).toMatchObject(expected);

    const blocker = { workflowId: 'billing', type: 'blocker', content: 'The key expired.' };
    const replay = await agent.post('/v1/feedback', blocker, { 'idempotency-key': 'try-1' });
    expect(replay).toMatchObject({ status: 200, body: { id: 'FB-005' } });
    await admin.act(replay.body, 'respond', { content: 'Rotated.' });
    expect((await agent.get('/v1/workflows/billing')).body.stage).toBe('ship');
    await server.runOnce();
    expect(sandbox.messages().map(({ text }) => text)).toEqual([
      expect.stringContaining('still queued'),
    ]);
    expect((await agent.ask({ workflowId: 'billing', content: 'And now?' })).id).toBe('FB-007');
  },
);
