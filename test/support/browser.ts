import { expect, onTestFinished, type TestContext } from 'vitest';
import { chromiumPath, HOW_TO_GET_CHROMIUM, launchChromium } from './chromium.ts';

/** Without Chromium the test is left out, and the run says so; in CI it fails. */
export function needChromium({ skip, task }: TestContext) {
  if (chromiumPath || process.env.CI) return;
  process.stderr.write(`Left out "${task.name}". ${HOW_TO_GET_CHROMIUM}\n`);
  skip();
}

/** Opens `url` in a browser that closes with the test, which fails on any error in the page. */
export async function openPage(url: string, context: TestContext) {
  needChromium(context);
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
