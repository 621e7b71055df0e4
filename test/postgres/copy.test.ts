import { expect, test } from 'vitest';
import { Api } from '../support/api.ts';
import { newPostgres, query } from '../support/database.ts';
import { listed, times } from '../support/http.ts';
import { expectSoon, handraiseIn, startSlack } from '../support/process.ts';

test('an installation moves to PostgreSQL with its ids, keys and live cards', async () => {
  const { sandbox, settings } = await startSlack();
  const handraise = handraiseIn();
  const url = await newPostgres();
  const copy = () => handraise.run(['db', 'copy', 'handraise.db', url]);
  let server = await handraise.serve(settings);
  const agent = new Api(() => server.url, await handraise.newKey('builder', 'agent'));
  const ask = () =>
    agent.post(
      '/v1/feedback',
      { content: 'Which café?\0', options: ['Near', 'Far'] },
      { 'idempotency-key': 'try-1' },
    );
  const { body: item } = await ask();
  await expectSoon(async () => (await agent.read(item)).delivery.state).toBe('posted');
  // More than a page of them, under names that sort differently in most locales.
  await Promise.all(
    times(210, (n) => agent.request('PUT', `/v1/workflows/${['a', 'B', '_', 'é'][n % 4]}${n}`, {})),
  );
  const everything = () =>
    Promise.all(
      ['feedback', 'events', 'workflows?limit=1000'].map(
        async (path) => (await agent.get(`/v1/${path}`)).body,
      ),
    );
  const before = await everything();

  expect(await copy()).toMatchObject({ code: 1, stderr: expect.stringContaining('Stop it first') });
  await server.stop();
  expect(await copy()).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('records: 211 copied and verified'),
  });
  expect(await copy()).toMatchObject({ code: 1, stderr: expect.stringContaining('already holds') });

  server = await handraise.serve({ ...settings, HANDRAISE_DB: url });
  expect(await everything()).toEqual(before);
  expect(await listed(agent, 'q=cafe')).toEqual([item.id]);
  expect((await ask()).status).toBe(200);
  await expectSoon(async () => (await agent.get('/healthz/slack')).status).toBe(200);
  await sandbox.person('U0LEAD').click(sandbox.messages()[0]!, 'Far');
  await expectSoon(() => sandbox.messages().map(({ buttons }) => buttons)).toEqual([[]]);
  expect((await agent.ask('And now?')).id).toBe('FB-002');
});

test('a copy that does not read back the same leaves nothing', async () => {
  const handraise = handraiseIn();
  const url = await newPostgres();
  await Promise.all([
    handraise.newKey('builder', 'agent'),
    handraise.run(['keys', 'list'], { HANDRAISE_DB: url }),
  ]);
  await query(
    url,
    `create function garble() returns trigger language plpgsql as $$ begin new.role = 'admin'; return new; end $$;
     create trigger garble before insert on keys for each row execute function garble();`,
  );

  const { code, stderr } = await handraise.run(['db', 'copy', 'handraise.db', url]);

  expect([code, stderr]).toEqual([1, expect.stringContaining('keys did not read back')]);
  expect(await query(url, 'select name from keys')).toEqual([]);
});
