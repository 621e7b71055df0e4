import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { DAY } from '../../src/core/time.ts';
import { Api } from '../support/api.ts';
import { startApi } from '../support/http.ts';
import { expectSoon } from '../support/process.ts';
import { findPromtool } from '../support/promtool.ts';
import { startStory } from '../support/story.ts';
import { codeIn, openPage, swap } from './pages.ts';
import { newReader, serve } from './reader.ts';

const operations = openPage('docs/operations.md');
const systemd = operations.take('sh', 'systemctl');
const docker = operations.take('sh', 'docker run');
const backup = operations.take('sh', 'db backup');
const prometheus = operations.take('yaml');
const median = operations.take('promql');
const logLine = operations.take('text');

const security = openPage('docs/security.md');
const erase = security.take('sh');
const retention = security.take('yaml');

test("the systemd steps make the unit's user and folder, and start that unit", () => {
  const [, path, name] = /cp (\S+\/(\w+)\.service)/.exec(systemd)!;
  const unit = (key: string) =>
    new RegExp(`^${key}=(.*)`, 'm').exec(readFileSync(path!, 'utf8'))![1];
  const [user, folder] = [unit('User'), unit('WorkingDirectory')];

  expect(systemd).toMatch(new RegExp(`^useradd .* ${user}$`, 'm'));
  expect(systemd).toContain(`.env.example ${folder}/.env`);
  expect(systemd).toContain(`enable --now ${name}`);
  expect(systemd).toContain(`cd ${folder} && runuser -u ${user} `);
});

test("the Docker steps publish the image's port and keep its volume", () => {
  const image = readFileSync('Dockerfile', 'utf8');

  expect(image).toContain(`EXPOSE ${/--publish \S+:(\d+)/.exec(docker)![1]}\n`);
  expect(image).toContain(`VOLUME ${/--volume \S+:(\S+)/.exec(docker)![1]}\n`);
});

test('a backup of a running service can be served, with its keys and what it held then', async () => {
  const { agent, db } = await startApi();
  const reader = newReader({ HANDRAISE_DB: db.$client.name });
  await agent.ask('Before');

  await reader.sh(swap(backup, '/var/backups/handraise', reader.folder));
  await agent.ask('After');

  const { url } = await serve(reader, 'HANDRAISE_DB=monday.db handraise serve --no-slack');
  const { body } = await new Api(() => url, agent.key).get('/v1/feedback');
  expect(body.items).toMatchObject([{ content: 'Before' }]);
});

test('the line shown is what the service logs', async () => {
  const { agent, logs } = await startApi();
  const shown = JSON.parse(logLine);

  await agent.post('/v1/feedback', { content: 'Ship it?' }, { 'x-request-id': shown.requestId });

  await expectSoon(() => logs.map((line) => JSON.parse(line))).toContainEqual({
    ...shown,
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    ms: expect.any(Number),
  });
});

/** A scrape, after one question that took 100 seconds to answer. */
async function scrapeAfterAnswer() {
  const { url, agent, lead, slack, askInSlack, jump } = await startStory();
  const { card } = await askInSlack({ content: 'Ship it?', options: ['Ship'] });
  jump(100_000);
  await lead.click(card, 'Ship');
  await slack.expectUpdate(card);
  const headers = { authorization: `Bearer ${agent.key}` };
  return (await fetch(`${url()}/metrics`, { headers })).text();
}

test('the page names every metric of ours', async () => {
  const named = codeIn('docs/operations.md').map((code) => code.replace(/\{.*/, ''));
  const scraped = (await scrapeAfterAnswer()).match(/(?<=^# TYPE handraise_)\w+/gm)!;

  expect(scraped.filter((name) => !named.includes(name))).toEqual([]);
});

test('Prometheus accepts the settings and their rules', async (context) => {
  const promtool = findPromtool(context);
  const { write, folder } = newReader();
  write('prometheus.yml', swap(prometheus, '/etc/prometheus', folder));
  write('handraise.key', 'hr_key');
  write(parse(prometheus).rule_files[0], readFileSync('deploy/alerts.yml', 'utf8'));

  const { exitCode, stdout } = await promtool(['check', 'config', join(folder, 'prometheus.yml')]);

  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/[1-9]\d* rules found/)]);
});

test('the query finds the median in a real scrape', async (context) => {
  const promtool = findPromtool(context);
  const buckets = (await scrapeAfterAnswer()).match(/^handraise_time_to_answer_\w+bucket.*/gm)!;
  const series = buckets.map((line) => line.split(' '));
  // With one answer, Prometheus takes the middle of its bucket.
  const bounds = buckets.map((line) => Number(/le="(.*?)"/.exec(line)![1]));
  const middle =
    (bounds.findLast((bound) => bound < 100)! + bounds.find((bound) => bound >= 100)!) / 2;
  const unitTest = {
    interval: '1m',
    input_series: series.map(([name, count]) => ({ series: name, values: `0 ${count}` })),
    promql_expr_test: [
      {
        expr: median,
        eval_time: '1m',
        exp_samples: [{ labels: '{}', value: middle }],
      },
    ],
  };
  const { write, folder } = newReader();
  write('median.yml', JSON.stringify({ tests: [unitTest] }));

  expect(await promtool(['test', 'rules', join(folder, 'median.yml')])).toMatchObject({
    exitCode: 0,
    stderr: '',
  });
});

test('an admin erases an item', async () => {
  const { url, agent, newKey } = await startApi();
  const item = await agent.ask('Is the password hunter2?');
  const { sh } = newReader({
    HANDRAISE_URL: url(),
    HANDRAISE_KEY: (await newKey('root', 'admin')).key,
  });

  await sh(swap(erase, 'FB-012', item.id));

  expect(await agent.read(item)).toMatchObject({ content: '[erased]', status: 'dismissed' });
});

test('a closed item is kept for a year, and no longer', async () => {
  const { agent, human, jump, settle } = await startStory({ transport: 'none', config: retention });
  const item = await agent.ask('Ship it?');
  await human.act(item, 'dismiss');
  async function contentAfter(days: number) {
    jump(days * DAY);
    await settle();
    return (await agent.read(item)).content;
  }

  expect(await contentAfter(364)).toBe('Ship it?');
  expect(await contentAfter(2)).toBe('[erased]');
});
