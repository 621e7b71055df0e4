import { expect, onTestFinished, type TestContext } from 'vitest';
import { chromiumPath, HOW_TO_GET_CHROMIUM, launchChromium } from './chromium.ts';

/**
 * Opens `url` in a browser that closes with the test, which fails on any error in the page. Without
 * Chromium the test is left out, and the run says so; in CI it fails.
 */
export async function openPage(url: string, { skip, task }: TestContext) {
  if (!chromiumPath && !process.env.CI) {
    process.stderr.write(`Left out "${task.name}". ${HOW_TO_GET_CHROMIUM}\n`);
    skip();
  }
  const browser = await launchChromium();
  const errors: Error[] = [];
  const requests: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(errors).toEqual([]);
  });
  const page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error));
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(url);
  return { page, requests };
}
