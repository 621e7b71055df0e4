import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/core/time.ts';
import { startApi, times } from '../support/http.ts';
import type { Story } from '../support/story.ts';
import { choragenItem, exportOf, filesIn, folderWith, importInto } from './setup.ts';

const W = '/v1/workflows/Billing';
const T = `${W}/tasks/T-1`;
const NOTHING = { workflows: 0, items: 0, tasks: 0, corrections: 0, artifactVersions: 0 };

async function busyStory() {
  const story = await startApi();
  const { agent, human } = story;
  const ask = (fields: object) => {
    story.jump(MINUTE);
    return agent.ask({ workflowId: 'Billing', content: 'Well?', ...fields });
  };
  await agent.request('PUT', W, { title: 'Invoices', stages: ['plan', 'build', 'ship'] });
  const question = await ask({ type: 'blocker', options: ['a', 'b'], metadata: { run: null } });
  await agent.act(question, 'notes', { content: 'More detail' });
  await human.act(question, 'respond', { selectedOption: 'b' });
  await agent.post(`${W}/advance`, { from: 0 });
  const edited = await ask({ artifact: { name: 'docs/plan.md', content: 'One\r\n' } });
  await human.act(edited, 'respond', { decision: 'edit', editedContent: 'Two' });
  const rejected = await ask({ blocking: true, artifact: { name: 'prd', content: 'Draft' } });
  await human.act(rejected, 'respond', { decision: 'reject' });
  await human.act(await ask({ type: 'idea', taskId: 'T-1' }), 'dismiss', { note: 'No' });
  await human.act(await ask({ content: 'Open?', deadline: { in: '1d' } }), 'acknowledge');
  await agent.post(`${W}/advance`, { from: 1, whenClear: true });

  await human.post(`${T}/corrections`, { issue: 'Slow', requiredChanges: ['Cache', 'Batch'] });
  await human.post(`${T}/corrections`, { issue: '## Context\n\nWrong', context: 'See #3' });
  await human.post(`${T}/corrections`, { issue: 'Do not cache', supersedes: [1] });
  await agent.post(`${T}/iterations`);
  await agent.post(`${T}/corrections/2/address`, { how: 'Fixed' });
  return story;
}

async function allOf({ human }: Story) {
  const paths = ['/v1/feedback', '/v1/workflows', `${W}/tasks`, `${W}/artifacts`];
  const versions = [1, 'approved'].map((one) => `${W}/artifacts/docs%2Fplan.md?version=${one}`);
  return Promise.all([...paths, ...versions].map(async (path) => (await human.get(path)).body));
}

test('an export, imported into an empty database, gives the same again', async () => {
  const [source, target] = [await busyStory(), await startApi()];
  const { dir } = await exportOf(source);

  expect(await importInto(target, dir)).toEqual({
    added: { workflows: 1, items: 5, tasks: 1, corrections: 3, artifactVersions: 3 },
    failures: {},
  });

  expect(await allOf(target)).toEqual(await allOf(source));
  expect((await target.agent.get(W)).body).toMatchObject({ stage: 'build', blockedBy: ['FB-003'] });
  expect(filesIn(dir)).toEqual(
    expect.arrayContaining([
      'workflows/Billing/workflow.json',
      'workflows/Billing/feedback/FB-001.json',
      'workflows/Billing/phases/build/tasks/T-1/feedback/003.md',
    ]),
  );
  const said = async ({ agent }: Story) =>
    (await agent.get(`${W}/messages`)).body.items
      .filter(({ feedbackId }) => feedbackId)
      .map(({ id: _, ...message }) => message);
  expect(await said(target)).toEqual(await said(source));
});

test('work goes on after an import: a later approval opens the gate', async () => {
  const target = await startApi();
  await importInto(target, (await exportOf(await busyStory())).dir);

  const artifact = { name: 'prd', content: 'Better' };
  const review = await target.agent.ask({ workflowId: 'Billing', content: 'Now?', artifact });
  await target.human.act(review, 'respond', { decision: 'approve' });

  expect(review).toMatchObject({ id: 'FB-006', artifact: { version: 2, previousVersion: 1 } });
  expect((await target.agent.get(W)).body).toMatchObject({ stage: 'ship', blocked: false });
  const approved = await target.agent.get(`${W}/artifacts/prd?version=Approved`);
  expect(approved.body.content).toBe('Better');
});

test('only a taken id is replaced, and importing again or back adds nothing', async () => {
  const [source, target] = [await busyStory(), await startApi()];
  await target.agent.ask('Mine');
  const { dir } = await exportOf(source);
  await importInto(target, dir);

  const { items } = (await target.human.get('/v1/feedback?workflowId=Billing')).body;
  expect(items.map(({ id, externalId }) => externalId ?? id)).toEqual([
    'FB-001',
    ...times(4, (index) => `FB-00${5 - index}`),
  ]);
  expect(items[0].id).toBe('FB-006');
  expect(await importInto(target, dir)).toEqual({ added: NOTHING, failures: {} });
  expect(await importInto(source, dir)).toEqual({ added: NOTHING, failures: {} });
  expect((await importInto(source, (await exportOf(target)).dir)).added).toEqual({
    ...NOTHING,
    workflows: 1,
    items: 1,
  });
});

test('an open review is kept out where its version is another text', async () => {
  const [source, target] = [await startApi(), await startApi()];
  await source.agent.ask({ content: 'Good?', artifact: { name: 'prd', content: 'Harmless' } });
  await target.agent.request('PUT', '/v1/workflows/builder/artifacts/prd', { content: 'Other' });

  expect((await importInto(target, (await exportOf(source)).dir)).failures).toEqual({
    'workflows/builder/artifacts/prd/001.json': expect.stringContaining('another version 1'),
    'workflows/builder/feedback/FB-001.json': expect.stringContaining('reviews version 1'),
  });
});

test('every id gets a folder of its own that any file system takes', async () => {
  const ids = [
    '../../up',
    '/etc',
    'a/b',
    'a\\b',
    'a-b',
    'abc',
    'ABC',
    'abc.',
    '...',
    'CON',
    'nul.txt',
  ];
  ids.push(
    '請'.repeat(200),
    `${'請'.repeat(199)}求`,
    '𠮷'.repeat(200),
    '\u00e9',
    'e\u0301',
    'a:b*',
  );
  const [source, target] = [await startApi(), await startApi()];
  for (const id of ids) {
    await source.agent.request('PUT', `/v1/workflows/${encodeURIComponent(id)}`, { stages: [id] });
    await source.agent.ask({ workflowId: id, content: 'Where?', taskId: id });
    await source.agent.ask({ content: 'And?', taskId: id, artifact: { name: id, content: id } });
  }
  const { dir } = await exportOf(source);
  const files = filesIn(dir);

  const folded = new Set(files.map((file) => file.normalize().toLowerCase()));
  expect(folded.size).toBe(ids.length * 7 + 2);
  for (const name of files.flatMap((file) => file.split('/'))) {
    expect(name).not.toMatch(/[\\:*]|^\.|\.$|^(con|nul)(\.|$)/i);
  }
  expect(filesIn((await exportOf(source, dir)).dir)).toEqual(files);
  expect((await importInto(target, dir)).failures).toEqual({});
  for (const path of ['/v1/workflows', '/v1/workflows/builder/tasks', '/v1/feedback']) {
    expect((await target.human.get(path)).body).toEqual((await source.human.get(path)).body);
  }
});

test('catching up rewrites what changed, and leaves what a fresh export would', async () => {
  const story = await busyStory();
  const { dir, exporter } = await exportOf(story);
  const inode = (id: string) => statSync(join(dir, `workflows/Billing/feedback/${id}.json`)).ino;
  const before = { untouched: inode('FB-001'), answered: inode('FB-005') };

  await story.human.act({ id: 'FB-005' }, 'respond', { content: 'Yes' });
  await story.agent.post(`${T}/corrections/3/address`, { how: 'Removed' });
  await story.agent.request('PUT', W, { stages: ['plan', 'make', 'ship'] });
  await story.agent.ask({ content: 'New?', taskId: 'T-2', artifact: { name: 'x', content: 'y' } });
  await exporter.catchUp();

  const contents = (of: string) => filesIn(of).map((f) => [f, readFileSync(join(of, f), 'utf8')]);
  expect(contents(dir)).toEqual(contents((await exportOf(story)).dir));
  expect(inode('FB-001')).toBe(before.untouched);
  expect(inode('FB-005')).not.toBe(before.answered);
});

test('the file of an item that is gone is removed, and no other', async () => {
  const story = await busyStory();
  const { dir, exporter } = await exportOf(story);
  folderWith({ 'workflows/Billing/feedback/notes.txt': 'Mine' }, dir);
  const left = () => filesIn(join(dir, 'workflows/Billing/feedback'));

  await story.agent.act({ id: 'FB-005' }, 'withdraw');
  story.db.$client.exec('delete from feedback where number > 3');
  await exporter.catchUp();
  expect(left()).not.toContain('FB-005.json');

  await exportOf(story, dir);
  expect(left()).toEqual(['FB-001.json', 'FB-002.json', 'FB-003.json', 'notes.txt']);
});

test("another tool's folder is not overwritten", async () => {
  const dir = folderWith(choragenItem('builder', 'FB-001'));
  await expect(exportOf(await startApi(), dir)).rejects.toThrow('Choose another folder');
});
