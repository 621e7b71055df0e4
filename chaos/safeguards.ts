import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ROOT = join(import.meta.dirname, '..');

/** What can be taken out of the service, to show that the checker would notice. */
export const SAFEGUARDS = {
  /** Looking for an earlier attempt's message before posting again. */
  reconciliation: {
    file: 'slack/delivery/outbox.js',
    from: 'if (unsureSince === undefined)',
    to: 'if (true)',
  },
  /** Committing a click before Slack is told that it arrived. */
  saving: {
    file: 'slack/app.js',
    from: 'onClick(slack, body, ack)',
    to: 'ack().then(() => onClick(slack, body, async () => {}))',
  },
};

export type Safeguard = keyof typeof SAFEGUARDS;

/** Copies the built service into `folder`, less a safeguard, and returns the copy's command. */
export function copyWithout(safeguard: Safeguard, folder: string): string {
  for (const part of ['dist', 'migrations', 'manifest.yml', 'package.json'])
    cpSync(join(ROOT, part), join(folder, part), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));

  const { file, from, to } = SAFEGUARDS[safeguard];
  const path = join(folder, 'dist', file);
  const pieces = readFileSync(path, 'utf8').split(from);
  if (pieces.length !== 2) throw new Error(`dist/${file} must say "${from}" exactly once.`);
  writeFileSync(path, pieces.join(to));
  return join(folder, 'dist/cli/main.js');
}
