import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { handraiseIn } from '../support/process.ts';

const ENV = { TZ: 'UTC', PAYMENTS_ROUTING_KEY: 'routing-secret', SLACK_CHANNEL: 'half-set-up' };

function withExample() {
  const { folder, run } = handraiseIn();
  const example = new URL('../../examples/handraise.yml', import.meta.url);
  copyFileSync(example, join(folder, 'handraise.yml'));
  return { folder, config: (line: string) => run(['config', ...line.split(' ')], ENV) };
}

/** A table's rows, with its columns parted by bars. */
const rowsOf = (output: string) => output.split('\n').map((row) => row.replaceAll(/ {2,}/g, '|'));

test('check lists the routes, and needs neither Slack nor a database', async () => {
  const { folder, config } = withExample();
  const { code, stdout } = await config('check');

  expect(code).toBe(0);
  expect(rowsOf(stdout)).toContain(
    'routes.0|key deployer|#releases|S0RELEASE, key:release-manager|-',
  );
  expect(stdout).not.toMatch(/Note|routing-secret/);
  expect(readdirSync(folder)).toEqual(['handraise.yml']);
});

test('check notes how an agent could avoid a list of responders', async () => {
  const { folder, config } = withExample();
  const routes = [
    '{ match: { key: other } }',
    '{ match: { type: idea } }',
    '{ match: { key: deployer, type: [idea, review] }, responders: U0LEAD }',
  ];
  writeFileSync(join(folder, 'other.yml'), `routes: [${routes.join()}]`);

  expect((await config('check other.yml')).stdout.match(/^Note: .*/gm)).toEqual([
    expect.stringContaining('routes.2: An agent picks its own type'),
    expect.stringContaining('routes.2: routes.1 comes first'),
  ]);
});

test.for([['config', 'check'], ['serve']])('a mistake stops %s with its line', async (command) => {
  const { folder, run } = handraiseIn();
  writeFileSync(join(folder, 'handraise.yaml'), 'routes:\n  - chanel: C0BILLING\n');
  expect(await run(command)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/handraise.yaml:2: .*Did you mean "channel"\?/),
  });
});

test.for([
  [
    '--type Blocker --workflow payments-eu --at 2027-01-04T10:00Z',
    'Channel|C0PAYMENTS',
    '0 s|Mon 4 Jan 10:00 UTC|card|S0PAYMENTS',
    '15 min|Mon 4 Jan 10:15 UTC|direct message|U0LEAD',
    '45 min|Mon 4 Jan 10:45 UTC|page|pagerduty:payments',
    '… and so on.',
  ],
  [
    '--type blocker --workflow payments-eu --at 2027-01-09T10:00Z',
    '0 s|Sat 9 Jan 10:00 UTC|card|nobody',
    '0 s|Sat 9 Jan 10:00 UTC|direct message|U0LEAD',
  ],
  [
    '--type blocker --priority high --workflow payments-eu --at 2027-01-04T23:00Z',
    '0 s|Mon 4 Jan 23:00 UTC|card|nobody',
    '8 h|Tue 5 Jan 07:00 UTC|direct message|U0LEAD',
  ],
  [
    '--template release --key deployer --at 2027-01-04T10:00Z',
    'Who may answer|S0RELEASE, key:release-manager',
    '1 h|Mon 4 Jan 11:00 UTC|thread reminder|nobody',
    '4 h|Mon 4 Jan 14:00 UTC|expiry|nobody',
    'Nothing more is sent.',
  ],
  [
    '--type blocker --at 2027-01-04T10:00Z',
    'Route|none in handraise.yml matches',
    '30 min|Mon 4 Jan 10:30 UTC|reminder|@here',
  ],
])('explain %s', async ([flags, ...rows]) => {
  const { stdout } = await withExample().config(`explain ${flags}`);
  expect(rowsOf(stdout)).toEqual(expect.arrayContaining(rows));
});

test('explain takes a misspelt flag value for a mistake in the command line', async () => {
  expect(await withExample().config('explain --template releas')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "release"?'),
  });
});
