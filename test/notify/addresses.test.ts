import { lookup } from 'node:dns';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { lookupUnlessLinkLocal } from '../../src/notify/addresses.ts';

vi.mock('node:dns', () => ({ lookup: vi.fn() }));

/** Only the verdict on a made-up DNS reply: no query is sent and no socket is opened. */
function resolvingTo(...addresses: string[]) {
  const found = addresses.map((address) => ({ address }));
  vi.mocked(lookup).mockImplementation((_name, _options, done) => done(null, found));
  return promisify(lookupUnlessLinkLocal)('receiver.example', { all: true });
}

test.each(['127.0.0.1', '10.1.2.3', '::1'])('an allowed name may lead to %s', async (address) => {
  expect(await resolvingTo(address)).toEqual([{ address }]);
});

test.each(['169.254.7.7', '::ffff:169.254.7.7', 'fe80::7'])(
  'no name may lead to %s, even among other addresses',
  async (address) => {
    await expect(resolvingTo('127.0.0.1', address)).rejects.toMatchObject({ code: 'LINK_LOCAL' });
  },
);
