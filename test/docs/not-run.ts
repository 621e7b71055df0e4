/**
 * The blocks of the manual that no test runs whole, each found by words that it holds. Every shell
 * block still has its syntax, commands and flags checked, in manual.test.ts.
 */
export const NOT_RUN = [
  {
    page: 'README.md',
    words: 'npm ci',
    reason: '.ci/run runs `npm ci` and `npm test`. setup.test.ts runs `npm start`.',
  },
  {
    page: 'docs/setup.md',
    words: 'npm install',
    reason: 'It needs the registry. test/process/package.test.ts packs and starts the tarball.',
  },
  {
    page: 'docs/operations.md',
    words: 'systemctl',
    reason: 'It needs root and systemd. operations.test.ts compares it with the unit.',
  },
  {
    page: 'docs/operations.md',
    words: 'docker run',
    reason: 'It needs Docker. operations.test.ts compares it with the Dockerfile.',
  },
  { page: 'docs/architecture.md', words: '──►', reason: 'It is a drawing.' },
  { page: 'docs/performance.md', words: '', reason: 'run by .ci/run' },
  { page: 'docs/chaos.md', words: '', reason: 'run by .ci/run' },
];

export function isNotRun(page: string, block: string) {
  return NOT_RUN.some((entry) => entry.page === page && block.includes(entry.words));
}
