import type { TestContext } from 'vitest';
import { openPage } from '../support/browser.ts';
import type { Story } from '../support/story.ts';

/** Opens the inbox at `query`, signed in with the story's human key. */
export async function openInbox(story: Story, context: TestContext, query = '') {
  const opened = await openPage(`${story.url()}/${query}`, context);
  const { page } = opened;
  await page.getByLabel('Your key').fill(story.human.key);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('navigation').waitFor();
  return {
    ...opened,
    press: (name: string | RegExp) =>
      page.getByRole('button', { name, exact: true }).last().click(),
    expectText: (text: string | RegExp) => page.getByText(text).first().waitFor(),
  };
}
