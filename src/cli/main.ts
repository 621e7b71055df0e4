#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../service/version.ts';
import { declareAgents } from './commands/agents.ts';
import { declareClient } from './commands/client.ts';
import { declareOperator } from './commands/operator.ts';

const program = new Command('handraise')
  .description('Agents ask, and people answer in Slack.')
  .version(VERSION)
  .exitOverride();

// A command's code is imported when it runs, so that none pays for another's libraries.
declareOperator(program);
declareClient(program);
declareAgents(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode =
    error instanceof CommanderError
      ? error.exitCode && 2
      : (await import('./failure.ts')).report(error);
}
