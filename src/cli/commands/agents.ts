import { type Command, Option } from 'commander';

const reports = (): Promise<typeof import('../run/reports.ts')> => import('../run/reports.ts');

/** The commands that run agents, or that an agent's host runs. */
export function declareAgents(program: Command): void {
  declareRun(program);
  declareHook(program);
  declareMcp(program);
}

function declareRun(program: Command): void {
  program
    .command('run [file-or-id]')
    .description('have agents work and check each other, and ask a person once it is ready')
    .addOption(new Option('--idea [text]', 'take an idea to working code').conflicts('change'))
    .option('--change [text]', 'change what --idea built; without text, either one resumes')
    .option('--agent <command>', 'the command that plays every role')
    .addOption(
      new Option(
        '--human <where>',
        'who answers (default: slack given a key, else terminal)',
      ).choices(['slack', 'terminal', 'batch']),
    )
    .option('--from <stage>', 'go on from this stage')
    .option('--new', 'start afresh')
    .option('--id <id>', "the run's id (default: the file's, or this folder's name)")
    .option('--out <dir>', 'where to copy the artifacts (default: .handraise/runs/ID)')
    .option('--timeout <duration>', 'how long to wait for each answer of a person')
    .option('--eject <dir>', 'copy the two shipped pipelines there, and run nothing')
    .option('--json', 'print the result as JSON')
    .action(async (target, options) => (await import('../run/run.ts')).run(target, options));
  program
    .command('status')
    .description('show the runs that are not over, and what each is at')
    .option('--json', 'print JSON')
    .action(async (options) => (await reports()).status(options));
  const runs = program
    .command('runs')
    .description('list runs, and the tasks in tasks/ that have not been run')
    .option('--json', 'print JSON')
    .action(async (options) => (await reports()).list(options));
  runs
    .command('show <id>')
    .description("show a run's history")
    .option('--json', 'print JSON')
    .action(async (id, _, command: Command) =>
      (await reports()).show(id, command.optsWithGlobals()),
    );
}

function declareHook(program: Command): void {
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

function declareMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve MCP on standard input and output, for the service at HANDRAISE_URL')
    .action(async () => (await import('../mcp.ts')).mcp());
}
