import type { Command } from 'commander';

export function declareArchive(program: Command): void {
  program
    .command('export <dir>')
    .description("write the database's workflows, items, artifacts and corrections as files")
    .option('--watch', 'keep the folder current until stopped')
    .action(async (dir, options) => (await import('../archive.ts')).exportTo(dir, options));
  program
    .command('import <dir>')
    .description('add what an export or a .choragen folder holds to the database')
    .action(async (dir) => (await import('../archive.ts')).importFrom(dir));
}
