#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../service/version.ts';

// Each command's code is imported when it runs, so that none pays for another's libraries.
const program = new Command('handraise')
  .description('Agents ask, and people answer in Slack.')
  .version(VERSION)
  .exitOverride();

program
  .command('serve')
  .description('run the service; with no Slack settings, against a local sandbox')
  .option('--no-slack', 'post nothing: people answer through the API')
  .action(async (options) => (await import('./serve.ts')).serve(options));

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
  .action(async (name, options) => (await import('./keys.ts')).create(name, options));
keys
  .command('list')
  .description('show every key, without its secret')
  .option('--json', 'print JSON')
  .action(async (options) => (await import('./keys.ts')).list(options));
keys
  .command('revoke <name-or-id>')
  .description('end one key by its id, or all the keys of a name')
  .action(async (which) => (await import('./keys.ts')).revoke(which));

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode =
    error instanceof CommanderError
      ? error.exitCode && 2
      : (await import('./failure.ts')).report(error);
}
