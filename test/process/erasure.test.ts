import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Api } from '../support/api.ts';
import { listed, times } from '../support/http.ts';
import { expectSoon, handraiseIn, startSlack } from '../support/process.ts';

// No other word starts like it, so the search index cannot shorten it to a shared prefix and a rest.
const SECRET = 'zq7swordfish42';

function filesHolding(text: string, folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return files
    .filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(text))
    .map(({ name }) => name);
}

test('an erased secret is gone from the SQLite files, the watched folder and Slack', async () => {
  const { sandbox, settings } = await startSlack();
  const handraise = handraiseIn();
  const { url } = await handraise.serve(settings);
  const [agentKey, adminKey] = [
    await handraise.newKey('builder', 'agent'),
    await handraise.newKey('owner', 'admin'),
  ];
  const agent = new Api(() => url, agentKey);
  await handraise.start(['export', 'out', '--watch']).prints(/Watching/);

  const long = `${'Some words. '.repeat(1500)}${SECRET}`;
  const item = await agent.ask({
    content: `The token is ${SECRET}.`,
    artifact: { name: 'plan', content: long },
  });
  await expectSoon(() => sandbox.messages().length).toBe(2);
  await sandbox.person('U0LEAD').reply(sandbox.messages()[0]!, `Is ${SECRET} live?`);
  await expectSoon(async () => (await agent.read(item)).notes.length).toBe(1);
  await Promise.all(times(40, (n) => agent.ask({ type: 'idea', content: `Idea ${n}` })));
  expect(await listed(agent, `q=${SECRET}`)).toEqual([item.id]);
  await expectSoon(() => filesHolding(SECRET, handraise.folder)).toEqual(
    expect.arrayContaining(['handraise.db-wal', 'FB-001.json', '001.json']),
  );

  const erased = await handraise.run(['erase', item.id], {
    HANDRAISE_URL: url,
    HANDRAISE_KEY: adminKey,
  });

  expect(erased).toMatchObject({ code: 0, stdout: expect.stringContaining('FB-001 is erased') });
  await expectSoon(() => filesHolding(SECRET, handraise.folder)).toEqual([]);
  await expectSoon(() =>
    JSON.stringify(sandbox.messages().filter(({ user }) => user === 'U0APP')),
  ).not.toContain(SECRET);
  expect(await listed(agent, 'q=idea')).toHaveLength(40);
});
