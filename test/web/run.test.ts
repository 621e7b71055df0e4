import { expect, test } from 'vitest';
import { PASSING, startRunner, TASK } from '../runner/setup.ts';
import { openInbox } from './setup.ts';

test("a workflow shows its run's history, and follows it", async (context) => {
  const reviewer = [{ score: 0.55 }, { score: 0.85 }];
  const { go, story } = await startRunner({ ...PASSING, reviewer });
  await go(TASK);
  const { page, press, expectText } = await openInbox(story, context);
  await page.getByRole('link', { name: /limiter.*Blocked/ }).click();

  await page.getByText('Run: waiting').click();
  const reviews = page.getByRole('row', { name: /Reviewer/ });
  expect((await reviews.allTextContents()).join()).toMatch(
    /fail \(score 0.55\).*pass \(score 0.85\)/,
  );
  await press('Approve');
  await go(TASK, { timeout: undefined });
  await expectText('Run: finished');
  await expectText('approved (FB-001)');
});
