import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { eventually } from '../client/setup.ts';
import { expectSoon } from '../support/process.ts';
import { isRunning, PASSING, startRunner, TASK } from './setup.ts';

const ALL_CHECKS = { ...TASK, loop: { require_redteam: true } };
const CRITICAL = { findings: [{ severity: 'Critical', description: 'Goes below zero' }] };

test('three iterations, then one review in Slack that shows their history', async () => {
  const { go, agents, agent, story, out } = await startRunner(
    {
      developer: ['draft one', 'draft two', 'draft three'],
      reviewer: [{ score: 0.55, issues: ['No refill'] }, { score: 0.72 }, { score: 0.85 }],
      qa: [
        { result: 'FAIL', failures: ['take(0) hangs'] },
        { result: 'NEEDS_WORK' },
        { result: 'PASS' },
      ],
    },
    { transport: 'socket' },
  );
  expect(await go(TASK)).toMatchObject({ outcome: 'unanswered', calls: 9 });
  const card = await story.slack.expectPost('Review scores: 0.55 → 0.72 → 0.85');
  expect(await agent.feedback.get('FB-001')).toMatchObject({
    type: 'review',
    blocking: true,
    content: expect.stringMatching(/QA results: FAIL → NEEDS_WORK → PASS\n- Calls made: 9/),
    artifact: { content: 'draft three', version: 3 },
  });
  expect(agents.prompt('developer', 2)).toMatch(
    /token bucket.*draft one.*No refill.*take\(0\) hangs/s,
  );
  expect(agents.prompt('developer', 3)).not.toContain('No refill');

  await story.lead.click(card, 'Approve');
  expect(await go(TASK)).toMatchObject({ outcome: 'finished', work: 'draft three', calls: 9 });
  await story.slack.expectUpdate(card, 'Approved');
  expect(readFileSync(join(out, 'work.md'), 'utf8')).toBe('draft three');
  const { status, history } = await agent.runs.get('limiter');
  expect(status).toBe('finished');
  expect(history).toHaveLength(10);
  const at = expect.any(String);
  expect(history[1]).toEqual({
    stage: 'limiter',
    iteration: 1,
    role: 'reviewer',
    verdict: 'fail',
    score: 0.55,
    at,
  });
  expect(history[9]).toMatchObject({ role: 'person', verdict: 'approve', feedbackId: 'FB-001' });
  expect(await agent.tasks.get('limiter', 'limiter')).toMatchObject({
    status: 'completed',
    iteration: 3,
  });
});

test('with every check on, a pass at once takes 4 calls', async () => {
  const { go, agents, cards } = await startRunner({ ...PASSING, redteam: { findings: [] } });
  await go(ALL_CHECKS);
  expect(agents.calls()).toEqual(['developer', 'reviewer', 'redteam', 'qa']);
  expect(await cards()).toMatchObject([{ type: 'review' }]);
});

test('three failures take 12 calls, then a blocker, whose guidance grants three more', async () => {
  const script = { ...PASSING, reviewer: { score: 0.1 }, redteam: CRITICAL };
  const { go, agents, cards, answer, agent } = await startRunner(script);
  await go(ALL_CHECKS);
  expect(agents.calls()).toHaveLength(12);
  const options = [{ label: 'Accept as is' }, { label: 'Abort' }];
  expect(await cards()).toMatchObject([
    { type: 'blocker', priority: 'medium', context: { options } },
  ]);

  await answer({ content: 'Use a monotonic clock.' });
  await go(ALL_CHECKS);
  expect(agents.calls()).toHaveLength(24);
  for (const prompt of [
    agents.prompt('developer', 4),
    agents.prompt('reviewer', 4),
    agents.prompt('developer', 6),
  ]) {
    expect(prompt).toContain('Use a monotonic clock.');
  }
  expect((await agent.tasks.get('limiter', 'limiter')).corrections).toMatchObject([
    { status: 'addressed', addressedInIteration: 4 },
  ]);

  await answer({ selectedOption: 'Accept as is' });
  expect(await go(ALL_CHECKS)).toMatchObject({ outcome: 'finished', calls: 24 });
  expect(await agent.workflows.get('limiter')).toMatchObject({ blocked: false });
});

test.for([
  [
    'a score exactly at the minimum passes',
    {},
    { reviewer: { score: 0.7 } },
    'review',
    'scores: 0.7',
  ],
  ['a score just under it fails', {}, { reviewer: { score: 0.699 } }, 'blocker', 'scores: 0.699'],
  [
    'one critical finding fails',
    { require_redteam: true },
    { redteam: CRITICAL },
    'blocker',
    'Critical findings: 1',
  ],
  [
    'QA that need not pass is only reported',
    { qa_must_pass: false },
    { qa: { result: 'FAIL' } },
    'review',
    'QA results: FAIL',
  ],
] as const)('%s', async ([, loop, script, type, words]) => {
  const { go, cards } = await startRunner({ ...PASSING, ...script });
  await go({ ...TASK, loop: { ...loop, max_iterations: 1 } });
  expect(await cards()).toMatchObject([{ type, content: expect.stringContaining(words) }]);
});

test.for([
  ['answers in prose', 'Looks great, ship it!', 'no JSON object'],
  ['scores 85', { score: 85 }, 'from 0 to 1'],
  ['repeats its prompt', { sh: 'cat "$here/reviewer.1.prompt"' }, 'broken'],
  ['crashes', { sh: `echo '{"score": 1}'; echo 'out of credit' >&2; exit 7` }, 'out of credit'],
] as const)('a check that %s is asked again, and then a person is', async ([, reply, words]) => {
  const { go, agents, cards, answer } = await startRunner({
    ...PASSING,
    reviewer: [reply, reply, { score: 1 }],
  });
  expect(await go(TASK)).toMatchObject({ outcome: 'unanswered' });
  expect(agents.calls()).toEqual(['developer', 'reviewer', 'reviewer']);
  expect(agents.prompt('reviewer', 2)).toContain(words);
  const blocker = { type: 'blocker', priority: 'medium', content: expect.stringContaining(words) };
  expect(await cards()).toMatchObject([blocker]);

  await answer({ content: 'Mind the format.' });
  await go(TASK);
  expect(agents.prompt('reviewer', 3)).toContain('Mind the format.');
  expect(await cards()).toMatchObject([blocker, { type: 'review' }]);
});

test('a check that hangs is ended with its children, asked again, and never passes', async () => {
  const hang = {
    sh: `echo '{"score": 1}'; (trap '' TERM; exec sleep 600) & echo $! >> pids; wait`,
  };
  const { go, agent, answer, cwd } = await startRunner({ ...PASSING, reviewer: hang });
  const task = { ...TASK, agents: { reviewer: { timeout: '2s' } } };
  await go(task);
  const { history } = await agent.runs.get('limiter');
  expect(history.map(({ verdict }) => verdict)).toEqual(['done', 'error', 'error']);
  for (const pid of readFileSync(join(cwd, 'pids'), 'utf8').trim().split('\n')) {
    await expectSoon(() => isRunning(pid)).toBe(false);
  }
  expect((await answer({ selectedOption: 'Abort' })).content).toContain('No answer within 2 s');
  expect(await go(task)).toMatchObject({ outcome: 'aborted' });
});

test('a plain command can be QA, and one that cannot be run is no verdict', async () => {
  const developer = ['no file yet', { sh: 'touch built; echo built' }];
  const { go, agents, cards } = await startRunner({ ...PASSING, developer });
  await go({ ...TASK, agents: { qa: { check: 'ls built' } } });
  expect(agents.prompt('developer', 2)).toMatch(/exited with code.*built/s);
  await go({ ...TASK, id: 'other', agents: { qa: { check: './no-such-program' } } });
  expect((await cards()).map(({ content }) => content)).toEqual([
    expect.stringContaining('FAIL → PASS'),
    expect.stringContaining('code 127'),
  ]);
});

test('a correction written meanwhile reaches the next iteration before any person is asked', async () => {
  const reviewer = { sh: `until [ -e go ]; do sleep 0.05; done; echo '{"score": 1}'` };
  const { go, agents, person, cards, answer, cwd } = await startRunner({ ...PASSING, reviewer });
  const running = go(TASK);
  await eventually(() => agents.calls().includes('reviewer'));
  await person.tasks.correct('limiter', 'limiter', { issue: 'Count in integers.' });
  writeFileSync(join(cwd, 'go'), '');
  await running;
  expect(agents.prompt('developer', 2)).toContain('Count in integers.');
  expect(await cards()).toHaveLength(1);
  expect((await person.tasks.get('limiter', 'limiter')).corrections).toMatchObject([
    { status: 'addressed', addressedBy: 'developer-2' },
  ]);

  await answer({ decision: 'approve' });
  await go(TASK);
  await expect(go(TASK)).rejects.toThrow('--new');
  await person.tasks.correct('limiter', 'limiter', { issue: 'Name it Bucket.' });
  expect(await go(TASK)).toMatchObject({ outcome: 'unanswered', calls: 9 });
  expect(agents.prompt('developer', 3)).toContain('Name it Bucket.');
});

test('a dismissed review stops the run unapproved, and resuming asks again', async () => {
  const { go, person, asked, answer, agents, agent } = await startRunner(PASSING);
  const running = go(TASK, { timeout: undefined });
  await person.feedback.dismiss((await asked()).id);
  expect(await running).toMatchObject({
    outcome: 'dismissed',
    reason: expect.stringContaining('FB-001'),
  });
  expect(await agent.runs.get('limiter')).toMatchObject({ status: 'stopped' });
  expect(await agent.artifacts.get('limiter', 'work.md')).not.toHaveProperty('approvedVersion');

  const resumed = go(TASK, { timeout: undefined });
  await answer({ decision: 'edit', editedContent: 'better work' });
  expect(await resumed).toMatchObject({ outcome: 'finished', work: 'better work' });
  expect(agents.calls()).toHaveLength(3);
  expect(await agent.workflows.get('limiter')).toMatchObject({ blocked: false });
});

test('without `loop` there is one attempt, whose prompt and result stay text', async () => {
  const { go, cards, cwd } = await startRunner({
    developer: { sh: 'cat "$here/developer.1.prompt"' },
  });
  const prompt = '$(touch pwned); `touch pwned` ${HOME}';
  expect(await go({ id: 'acme/api#12', prompt })).toMatchObject({ calls: 1 });
  expect(await cards()).toMatchObject([{ artifact: { content: expect.stringContaining(prompt) } }]);
  expect(existsSync(join(cwd, 'pwned'))).toBe(false);
});

test('in a git work tree, checks and people get what changed during the run', async () => {
  const developer = { sh: 'echo "let tokens" > bucket.js; echo done' };
  const { go, agents, cards, cwd } = await startRunner({ ...PASSING, developer });
  execSync('git init -q; echo private > notes.txt', { cwd });
  await go(TASK);
  const [snippet] = (await cards())[0].context.codeSnippets;
  for (const text of [agents.prompt('reviewer'), snippet.content]) {
    expect(text).toContain('+let tokens');
    expect(text).not.toContain('private');
  }
  expect(execSync('git status --short', { cwd }).toString()).toBe('?? bucket.js\n?? notes.txt\n');
});

test("the run's own copies are no part of the diff, though their neighbours are", async () => {
  const developer = { sh: 'mkdir -p docs; echo Usage > docs/guide.md; echo done' };
  const reviewer = [{ score: 0 }, { score: 1 }];
  const { go, agents, cwd } = await startRunner({ ...PASSING, developer, reviewer });
  execSync('git init -q', { cwd });
  await go(TASK, { out: join(cwd, 'docs') });
  expect(agents.prompt('reviewer', 2).match(/^\+{3} .*/gm)).toEqual(['+++ b/docs/guide.md']);
});

test('functions play roles too, each with its own askHuman', async () => {
  const { go, cards } = await startRunner({});
  const humanCallback = vi.fn(async () => 'Redis');
  const agents = {
    developer: async (_, { askHuman }) => `Kept in ${await askHuman('Where?', ['Memory'])}`,
    reviewer: vi.fn().mockRejectedValueOnce(new Error('Overloaded')).mockReturnValue({ score: 1 }),
    qa: () => '{"result": "pass"}',
  };
  expect(await go(TASK, { agents, humanCallback })).toMatchObject({ calls: 4 });
  const context = { role: 'developer', suggestions: ['Memory'], workflowId: 'limiter' };
  expect(humanCallback).toHaveBeenCalledWith('Where?', expect.objectContaining(context));
  expect(await cards()).toMatchObject([{ type: 'review', artifact: { content: 'Kept in Redis' } }]);
});
