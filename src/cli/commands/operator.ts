import type { Command } from 'commander';

export function declareConfig(program: Command): void {
  const config = program.command('config').description('try handraise.yml without starting');
  config
    .command('check [file]')
    .description('read the file as start-up would, and list its routes')
    .action(async (file) => (await import('../config/check.ts')).check(file));
  config
    .command('explain [file]')
    .description("show an item's route, who may answer it, and who would be pinged when")
    .option('--type <type>', 'clarification, question, idea, blocker or review')
    .option('--workflow <id>', "default: the key's name")
    .option('--priority <priority>', 'low, medium, high or critical; default: by type')
    .option('--role <role>', "the role that the agent gives itself; default: the key's name")
    .option('--key <name>', "the asking key's name", 'agent')
    .option('--template <name>', 'a template of the file')
    .option('--blocking', 'work waits for it; default: by type')
    .option('--at <time>', 'when it is asked, such as 2027-01-09T03:00Z; default: now')
    .action(async (file, options) => (await import('../config/explain.ts')).explain(file, options));
}

export function declareDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check the Slack set-up, and say how to mend what is wrong')
    .option('--live', 'also post test cards, and wait for a click and a reply')
    .option('--timeout <duration>', 'how long --live waits for each of them', '5m')
    .action(async (options) => (await import('../doctor/doctor.ts')).doctor(options));
}
