import { lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startCommands } from './setup.ts';

async function startReview(draft = 'Draft\n', ...flags: string[]) {
  const commands = await startCommands();
  const file = join(commands.cli.folder, 'plan.md');
  writeFileSync(`${file}.real`, draft, { mode: 0o750 });
  symlinkSync(`${file}.real`, file);
  const ended = commands.asAgent.run('review', './plan.md', ...flags);
  const item = await commands.asked();
  const decide = (answer) => commands.person.feedback.respond(item.id, answer);
  return {
    ...commands,
    file,
    ended,
    item,
    decide,
    text: (end = '') => readFileSync(file + end, 'utf8'),
  };
}

const EDIT = { decision: 'edit', editedContent: 'One\nTwo\n' };

test("an edit is written back, and keeps the file's link, mode, mark and line ends", async () => {
  const { file, ended, item, decide, text } = await startReview('\ufeffDraft\r\n');
  expect(item).toMatchObject({
    type: 'review',
    artifact: { name: 'plan.md', content: 'Draft\r\n' },
  });
  await decide(EDIT);

  expect(await ended).toEqual({ code: 0, stdout: 'Approved with edits\n', stderr: '' });
  expect(text()).toBe('\ufeffOne\r\nTwo\r\n');
  expect(lstatSync(file).isSymbolicLink()).toBe(true);
  expect(statSync(file).mode & 0o700).toBe(0o700);
});

test.each([
  [{ decision: 'approve' }, 0, ''],
  [{ decision: 'changes', content: 'Shorter' }, 3, 'FB-001 needs changes: Shorter\n'],
  [{ decision: 'reject', content: 'No' }, 3, 'FB-001 was rejected: No\n'],
])('%o exits with %i and leaves the file alone', async (answer, code, stderr) => {
  const { ended, decide, text } = await startReview();
  await decide(answer);
  expect(await ended).toMatchObject({ code, stderr });
  expect(text()).toBe('Draft\n');
});

test('an edit goes beside a file that has changed meanwhile', async () => {
  const { file, ended, decide, text } = await startReview();
  writeFileSync(file, 'Mine\n');
  await decide(EDIT);
  expect(await ended).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('plan.md.FB-001'),
  });
  expect([text(), text('.FB-001')]).toEqual(['Mine\n', EDIT.editedContent]);
});

test('an approval does not cover what was written after the review began', async () => {
  const { file, ended, decide } = await startReview();
  writeFileSync(file, 'Something else\n');
  await decide({ decision: 'approve' });
  expect(await ended).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('not approved'),
  });
});

test('a review that timed out is resumed, for its own file only', async () => {
  const { asAgent, ended, decide, text } = await startReview('Draft\n', '--timeout', '0');
  expect(await ended).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('--resume FB-001'),
  });
  await decide(EDIT);

  expect(await asAgent.run('review', 'other.md', '--resume', 'FB-001')).toMatchObject({ code: 2 });
  expect(await asAgent.run('review', 'plan.md', '--resume', 'FB-001')).toMatchObject({ code: 0 });
  expect(text()).toBe(EDIT.editedContent);
});
