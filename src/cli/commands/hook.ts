import type { Command } from 'commander';

export function declareHook(program: Command): void {
  program
    .command('hook')
    .description("answer a coding agent's prompts from Slack")
    .command('claude-code')
    .description('a PermissionRequest or PreToolUse hook; it denies unless a person allows')
    .option('--timeout [duration]', "how long to wait; keep it under the hook's own timeout", '9m')
    .option('--workflow [id]', "the workflow of its questions (default: the key's name)")
    // A usage error would be a hook that failed, and Claude Code goes on after one of those.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async (options, { args }: Command) => {
      const stopped = new AbortController();
      for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
        process.on(name, () => stopped.abort(new Error(`The hook was stopped by ${name}.`)));
      }
      await (await import('../hook/run.ts')).runHook(options, args, stopped.signal);
    });
}
