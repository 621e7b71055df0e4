import type { Command } from 'commander';
import { collect } from './options.ts';

export function declareKeys(program: Command): void {
  const keys = program.command('keys').description('manage API keys, directly in the database');
  keys
    .command('create <name>')
    .description('make a key and print it, this once')
    .requiredOption('--role <role>', 'agent, human or admin')
    .option(
      '--scope <pattern>',
      "only workflows that match, such as 'billing-*'; repeatable",
      collect,
    )
    .action(async (name, options) => (await import('../keys.ts')).create(name, options));
  keys
    .command('list')
    .description('show every key, without its secret')
    .option('--json', 'print JSON')
    .action(async (options) => (await import('../keys.ts')).list(options));
  keys
    .command('revoke <name-or-id>')
    .description('end one key by its id, or all the keys of a name')
    .action(async (which) => (await import('../keys.ts')).revoke(which));
}
