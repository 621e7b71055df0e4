import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readCorrection } from '../../src/service/archive/correction-file.ts';
import { startApi } from '../support/http.ts';
import { startProgram } from '../support/process.ts';

function blocksIn(page: string, language: string) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8');
  const blocks = text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'));
  return Array.from(blocks, ([, block]) => block!);
}

test('the commands of workflows.md give the replies that it shows', async () => {
  const { url, agent, human } = await startApi();
  const script = blocksIn('workflows.md', 'sh')
    .join('echo END\n')
    .replace('http://127.0.0.1:4100', url())
    .replaceAll('curl -s', "curl -s -w '\\n'");
  const env = { AGENT_KEY: agent.key, HUMAN_KEY: human.key };

  const { code, stdout } = await startProgram('bash', ['-e', '-c', script], { env }).ended;

  expect(code).toBe(0);
  const lastReplies = stdout.split('END\n').map((replies) => replies.trim().split('\n').at(-1)!);
  expect(lastReplies.map((reply) => JSON.parse(reply))).toMatchObject(
    blocksIn('workflows.md', 'json').map((shown) => JSON.parse(shown)),
  );
});

test('the correction in files.md can be read', () => {
  expect(readCorrection(1, blocksIn('files.md', 'markdown')[0]!)).toMatchObject({
    issue: 'Partial refunds fail.',
    requiredChanges: '- Accept an amount',
    context: 'Seen with order 1042.',
  });
});
