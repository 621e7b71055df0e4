import type { Command } from 'commander';

export function declareDb(program: Command): void {
  const db = program.command('db').description('look after the database');
  db.command('backup <file>')
    .description('copy the SQLite database to a file, while it serves')
    .action(async (file) => (await import('../backup.ts')).backup(file));
  db.command('copy <from> <to>')
    .description('copy a SQLite installation, once stopped, into an empty PostgreSQL database')
    .action(async (from, to) => (await import('../copy.ts')).copy(from, to));
}
