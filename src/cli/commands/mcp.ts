import type { Command } from 'commander';

export function declareMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve MCP on standard input and output, for the service at HANDRAISE_URL')
    .action(async () => (await import('../mcp.ts')).mcp());
}
