import type { Command } from 'commander';

export function declareServe(program: Command): void {
  program
    .command('serve')
    .description('run the service; with no Slack settings, against a local sandbox')
    .option('--no-slack', 'post nothing: people answer through the API')
    .action(async (options) => (await import('../serve.ts')).serve(options));
}
