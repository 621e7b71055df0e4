#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../service/version.ts';
import { declareClient } from './commands/client.ts';
import { declareArchive } from './commands/archive.ts';
import { declareDb } from './commands/db.ts';
import { declareHook } from './commands/hook.ts';
import { declareKeys } from './commands/keys.ts';
import { declareMcp } from './commands/mcp.ts';
import { declareConfig, declareDoctor } from './commands/operator.ts';
import { declareRun } from './commands/run.ts';
import { declareServe } from './commands/serve.ts';

const program = new Command('handraise')
  .description('Agents ask, and people answer in Slack.')
  .version(VERSION)
  .exitOverride();

// A command's code is imported when it runs, so that none pays for another's libraries.
declareServe(program);
declareClient(program);
declareHook(program);
declareRun(program);
declareKeys(program);
declareDb(program);
declareArchive(program);
declareConfig(program);
declareDoctor(program);
declareMcp(program);

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode =
    error instanceof CommanderError
      ? error.exitCode && 2
      : (await import('./failure.ts')).report(error);
}
