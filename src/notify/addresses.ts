import { lookup } from 'node:dns';
import { BlockList, isIPv6, type LookupFunction } from 'node:net';

const linkLocal = new BlockList();
linkLocal.addSubnet('169.254.0.0', 16);
linkLocal.addSubnet('fe80::', 10, 'ipv6');

/**
 * An operator may well allow a name on the private network or on this machine. Nobody means one
 * that leads to a link-local address, where clouds hand out credentials. This is checked as the
 * socket connects, so the name cannot change its mind afterwards.
 */
export const lookupUnlessLinkLocal: LookupFunction = (hostname, options, done) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return done(error, []);
    const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address);
    if (!addresses.some(isLinkLocal)) return done(null, found, family);
    done(Object.assign(new Error('The address is link-local.'), { code: 'LINK_LOCAL' }), []);
  });
};

function isLinkLocal(address: string): boolean {
  return linkLocal.check(address, isIPv6(address) ? 'ipv6' : 'ipv4');
}
