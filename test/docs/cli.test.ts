import { expect, test } from 'vitest';
import { openPage } from './pages.ts';
import { readerWithService } from './reader.ts';

const script = openPage('docs/cli.md').take('sh');

test('a script gets an answer, applies the edited plan, and deploys once the gate is clear', async () => {
  const { start, write, client, person } = await readerWithService(
    { when: 'Which queue?', choose: 'BullMQ' },
    { when: ({ type }) => type === 'review', click: 'Edit', write: 'The edited plan' },
  );
  write('plan.md', 'The draft');
  write('apply', 'cat "$1"; echo');
  write('deploy', 'echo Deployed');
  await client.feedback.create({ content: 'Freeze', type: 'blocker', workflowId: 'release-42' });

  const shell = start(`${script}echo "$queue"`);
  await shell.prints(/(The edited plan)/);
  await person.act(await person.sees('Freeze'), { write: 'Go ahead' });

  expect((await shell.ended).stdout).toMatch(/The edited plan\n.*Deployed\nBullMQ$/s);
});
