import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { startClients } from '../client/setup.ts';
import { expectSoon } from '../support/process.ts';
import { openPage } from './pages.ts';
import { newReader } from './reader.ts';

const files = openPage('docs/files.md');
const commands = files.take('sh');
const tree = files.take('text');
const correction = files.take('markdown');

/** The files of an indented drawing of folders. */
function pathsIn(drawing: string) {
  const folders: string[] = [];
  return Array.from(drawing.matchAll(/^( *)(\S+)/gm)).flatMap(([, indent, name]) => {
    folders.splice(indent!.length / 2, Infinity, name!);
    return name!.endsWith('/') ? [] : folders.join('');
  });
}

/** A running service, and a reader whose commands work on its database. */
async function startServing() {
  const { story, person } = await startClients();
  return { ...newReader({ HANDRAISE_DB: story.db.$client.name }), client: person };
}

test('an export is the folder shown, stays current, and is imported with a typed correction', async () => {
  const [exportOnce, watch, importAll] = commands.split('\n');
  const { client, sh, start, read, write, folder } = await startServing();
  const artifact = { name: 'plan.md', content: '1. Cards' };
  await client.workflows.put('checkout', { stages: ['build'] });
  await client.feedback.create({ workflowId: 'checkout', content: 'Right?', artifact });
  await client.tasks.correct('checkout', 'refunds', { issue: 'To be typed over' });

  await sh(exportOnce!);
  const paths = pathsIn(tree);
  expect(globSync('**', { cwd: join(folder, 'archive') }).toSorted()).toEqual(paths.toSorted());

  const watching = start(watch!);
  await watching.prints(/(Watching)/);
  await client.feedback.respond('FB-001', { decision: 'approve' });
  await expectSoon(() => read('archive/workflows/checkout/feedback/FB-001.json')).toContain(
    '"approved"',
  );
  await watching.stop();

  write(join('archive', paths.at(-1)!), correction);
  const other = await startServing();
  await other.sh(`cp -R "${folder}/archive" .\n${importAll}`);
  expect(await other.client.feedback.get('FB-001')).toMatchObject({ outcome: 'approved' });
  expect((await other.client.tasks.get('checkout', 'refunds')).corrections).toMatchObject([
    {
      issue: 'Partial refunds fail.',
      requiredChanges: '- Accept an amount',
      context: 'Seen with order 1042.',
    },
  ]);
});
