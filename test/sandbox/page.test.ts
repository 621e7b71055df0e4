import { once } from 'node:events';
import { get } from 'node:http';
import { describe, expect, test, type TestContext } from 'vitest';
import { openPage } from '../support/browser.ts';
import {
  actions,
  button,
  input,
  modal,
  option,
  plain,
  richText,
  section,
  startClicked,
  startSlack,
} from './setup.ts';

test.each([
  [{}, 200],
  [{ host: 'localhost:4101' }, 200],
  [{ host: 'rebound.example' }, 403],
  [{ origin: 'https://elsewhere.example' }, 403],
  [{ origin: 'null' }, 403],
])('a request with the headers %j gets %i', async (headers, status) => {
  const { sandbox } = await startSlack();
  const [response] = await once(get(`${sandbox.url}/page/state`, { headers }), 'response');
  response.destroy();
  expect(response.statusCode).toBe(status);
});

test('the page may load only its own files', async () => {
  const { sandbox } = await startSlack();
  const { headers } = await fetch(sandbox.url);
  expect(headers.get('content-security-policy')).toContain(
    "default-src 'none'; script-src 'self';",
  );
  expect((await fetch(`${sandbox.url}/assets/..%2Froutes.ts`)).status).toBe(404);
});

describe('in a browser', () => {
  async function startPage(context: TestContext) {
    const slack = await startClicked();
    const { page } = await openPage(slack.sandbox.url, context);
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    return { ...slack, page, press };
  }

  const expectSoon = <T>(read: () => T) => expect.poll(read, { timeout: 10_000 });

  test('a sixth button is folded away, and a confirmation can be denied', async (context) => {
    const { post, press, clicks } = await startPage(context);
    const confirm = {
      text: plain('This opens the gate.'),
      confirm: plain('Yes'),
      deny: plain('No'),
    };
    const five = ['A', 'B', 'C', 'D', 'E'].map((label) => button(label));
    await post({ blocks: [actions(...five, button('Dismiss', { confirm }))] });

    for (const name of ['+ 1 more', 'Dismiss', 'No', 'A', 'Dismiss', 'Yes']) await press(name);
    await expectSoon(() => clicks.map((click) => click.actions[0].text.text)).toEqual([
      'A',
      'Dismiss',
    ]);
  });

  test('ticks and a draft outlive an update of their message', async (context) => {
    const { web, channel, page, post, press, clicks } = await startPage(context);
    const controls = {
      ...actions(
        { type: 'checkboxes', action_id: 'ticks', options: [option('Lint'), option('Test')] },
        {
          type: 'static_select',
          action_id: 'menu',
          placeholder: plain('Queue'),
          options: [option('SQS')],
        },
        { type: 'overflow', options: [option('Snooze')] },
      ),
      block_id: 'controls',
    };
    const { ts } = await post({ blocks: [controls] });
    await page.getByRole('checkbox', { name: 'Test' }).check();
    await page.getByRole('combobox', { name: 'Queue' }).selectOption('SQS');
    await page.getByRole('textbox').fill('Half a thou');

    await web.chat.update({ channel, ts, text: 'Claimed', blocks: [section('Claimed'), controls] });
    await page.getByText('Claimed').waitFor();
    await page.keyboard.type('ght');
    expect(await page.getByRole('textbox').inputValue()).toBe('Half a thought');
    expect(await page.getByRole('checkbox', { name: 'Test' }).isChecked()).toBe(true);

    await press('More options');
    await page.getByRole('menuitem', { name: 'Snooze' }).click();
    await expectSoon(() => clicks[2]?.state.values.controls).toMatchObject({
      ticks: { selected_options: [{ value: 'test' }] },
      menu: { selected_option: { value: 'sqs' } },
    });
  });

  test('a modal shows errors, and submits', async (context) => {
    const { app, web, page, post, press, clicks } = await startPage(context);
    const answers = [];
    app.view('form', ({ ack, view }) => {
      answers.push(view.state.values.answer.value.value);
      return ack();
    });
    await post({ blocks: [actions(button('Respond'))] });
    await press('Respond');
    await expectSoon(() => clicks).toHaveLength(1);
    const answer = input('Answer', { type: 'plain_text_input', multiline: true });
    await web.views.open({ trigger_id: clicks[0].trigger_id, view: modal([answer]) });

    const dialog = page.getByRole('dialog', { name: 'Respond' });
    await dialog.getByRole('button', { name: 'Send' }).click();
    await dialog.getByText('This field is required.').waitFor();
    await dialog.getByRole('textbox', { name: 'Answer' }).fill('Use SQS');
    await dialog.getByRole('button', { name: 'Send' }).click();

    await dialog.waitFor({ state: 'hidden' });
    expect(answers).toEqual(['Use SQS']);
  });

  test('a person runs a command, replies in a thread and opens App Home', async (context) => {
    const { app, sandbox, page, post } = await startPage(context);
    app.command('/handraise', ({ ack }) => ack('Nothing is open.'));
    app.event('app_home_opened', async ({ client, event }) => {
      const view = { type: 'home' as const, blocks: [section('All clear')] };
      await client.views.publish({ user_id: event.user, view });
    });
    const { ts } = await post();

    await page.getByRole('textbox', { name: 'Message #agents' }).fill('/handraise');
    await page.keyboard.press('Enter');
    await page.getByText('Nothing is open.').waitFor();
    await page.getByRole('link', { name: 'Reply in thread' }).click();
    await page.getByRole('textbox', { name: 'Reply' }).fill('a < b');
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: '1 reply' }).waitFor();
    await page.getByRole('link', { name: 'Handraise Home' }).click();
    await page.getByText('All clear').waitFor();

    expect(sandbox.messages()[1]).toMatchObject({ user: 'U0YOU', threadTs: ts, text: 'a &lt; b' });
  });

  test('a permalink leads to its message, in its thread', async (context) => {
    const { sandbox, channel, page, post } = await startPage(context);
    const { ts, threadTs } = await post({ text: 'A note', thread_ts: (await post()).ts });
    await page.goto(
      `${sandbox.url}/archives/${channel}/p${ts.replace('.', '')}?thread_ts=${threadTs}`,
    );
    const linked = page.getByRole('complementary', { name: 'Thread' }).locator('.linked');
    expect(await linked.textContent()).toContain('A note');
  });

  test('text stays text, and only web and mail links are links', async (context) => {
    const { page, post } = await startPage(context);
    const markup = '<img src=x onerror=alert(1)>';
    const links = ['javascript:alert(1)', 'https://example.com/', 'mailto:a@example.com'];
    await post({
      blocks: [
        richText({ type: 'text', text: markup }, ...links.map((url) => ({ type: 'link', url }))),
      ],
    });
    await page.getByText(markup).waitFor();
    expect(await page.locator('.blocks a, .blocks img').allTextContents()).toEqual(links.slice(1));
  });
});
