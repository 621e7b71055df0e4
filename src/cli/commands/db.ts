import type { Command } from 'commander';

export function declareDb(program: Command): void {
  const db = program.command('db').description('look after the database');
  db.command('backup <file>')
    .description('copy the SQLite database to a file, while it serves')
    .action(async (file) => (await import('../backup.ts')).backup(file));
}
