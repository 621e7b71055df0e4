import type { Command } from 'commander';
import { collect } from './options.ts';

/** The commands that talk to a running service. */
export function declareClient(program: Command): void {
  declareAsking(program);
  declareReading(program);
  declareAnswering(program);
}

const asking = (): Promise<typeof import('../client/asking.ts')> => import('../client/asking.ts');
const reading = (): Promise<typeof import('../client/reading.ts')> =>
  import('../client/reading.ts');
const acting = (): Promise<typeof import('../client/acting.ts')> => import('../client/acting.ts');

function declareAsking(program: Command): void {
  withItemFields(waiting(program, 'ask [question]', 'ask a person, wait, and print the answer'))
    .option('-f, --file <path>', 'read the question from a file; with neither, standard input')
    .option('-o, --option <label>', 'an answer to offer; repeatable', collect)
    .option('--recommend <label>', 'mark one of the options as recommended')
    .option('--multi-select', 'several options may be chosen')
    .option('--type <type>', 'question, clarification, blocker, idea or review')
    .option('--no-wait', "print the item's id and return")
    .action(async (question, options) => (await asking()).ask(question, options));
  waiting(program, 'wait <id>', 'wait for an item, and print the answer').action(
    async (id, options) => (await asking()).wait(id, options),
  );
  withItemFields(waiting(program, 'review <file>', 'have a file approved; an edit is written back'))
    .option('-m, --message <text>', 'what to tell the reviewer')
    .option('--name <name>', "the artifact's name (default: the file's path)")
    .option('--resume <id>', 'wait for an earlier review of this file instead of asking again')
    .action(async (file, options) => (await import('../client/review.ts')).review(file, options));
  waiting(program, 'gate <workflow>', 'wait until nothing blocks a workflow').action(
    async (workflow, options) => (await asking()).gate(workflow, options),
  );
  command(program, 'note <id> [text]', "add a note to an item's thread")
    .option(...FROM_FILE)
    .action(async (id, text, options) => (await acting()).note(id, text, options));
  command(program, 'withdraw <id>', 'take back an item that this key asked')
    .option('--note <text>', 'say why')
    .action(async (id, options) => (await acting()).withdraw(id, options));
  command(program, 'erase <id>', "erase an item's text everywhere, for good (admin key)").action(
    async (id, options) => (await acting()).erase(id, options),
  );
}

function declareReading(program: Command): void {
  command(program, 'list', 'list items, newest first')
    .option('--open', 'only those that still wait for a person')
    .option('--status <list>', 'pending, acknowledged, resolved, dismissed')
    .option('--type <list>', 'question, clarification, blocker, idea, review')
    .option('--priority <list>', 'low, medium, high, critical')
    .option('--delivery <list>', 'queued, posted, failed, off')
    .option('-w, --workflow <id>', 'only this workflow')
    .option('--task <id>', 'only this task')
    .option('--chain <id>', 'only this chain')
    .option('--search <words>', 'words in the question or the answer')
    .option('--sort <order>', 'newest or priority')
    .option('--limit <count>', 'how many to show (default: 50)')
    .option('--cursor <cursor>', 'go on where an earlier list ended')
    .action(async (options) => (await reading()).list(options));
  command(program, 'show <id>', 'show an item, with its notes and its answer').action(
    async (id, options) => (await reading()).show(id, options),
  );
}

function declareAnswering(program: Command): void {
  command(program, 'inbox', 'go through the open items with the arrow keys')
    .option('-w, --workflow <id>', 'only this workflow')
    .action(async (options) => (await import('../client/inbox.ts')).inbox(options));
  command(program, 'respond <id> [text]', 'answer an item')
    .option(...FROM_FILE)
    .option('-o, --option <label>', 'choose an option; repeatable', collect)
    .option('--decision <decision>', 'on a review: approve, changes or reject')
    .option('--edited <path>', "on a review: approve with this file's text in place of the draft")
    .action(async (id, text, options) => (await acting()).respond(id, text, options));
  command(program, 'ack <id>', 'claim an item, which pauses its reminders')
    .option('--for <duration>', 'how long, such as 30m')
    .action(async (id, options) => (await acting()).acknowledge(id, options));
  command(program, 'dismiss <id>', 'close an item without an answer')
    .option('--note <text>', 'say why')
    .action(async (id, options) => (await acting()).dismiss(id, options));
  command(program, 'correct <workflow> <task> [issue]', 'tell a worker what to put right')
    .option(...FROM_FILE)
    .option('--change <text>', 'a required change; repeatable', collect)
    .option('--context <text>', 'anything else that the worker should know')
    .option(
      '--supersedes <number>',
      'an earlier correction that no longer applies; repeatable',
      collect,
    )
    .action(async (workflow, task, issue, options) =>
      (await acting()).correct(workflow, task, issue, options),
    );
}

const FROM_FILE = [
  '-f, --file <path>',
  'read the text from a file; "-" is standard input',
] as const;

function command(program: Command, usage: string, description: string): Command {
  return program.command(usage).description(description).option('--json', 'print JSON');
}

function waiting(program: Command, usage: string, description: string): Command {
  return command(program, usage, description).option(
    '-t, --timeout <duration>',
    'stop waiting after 90s, 15m, 2h…, with exit code 4 (default: never)',
  );
}

function withItemFields(command: Command): Command {
  return command
    .option('--priority <priority>', 'low, medium, high or critical (default: by type)')
    .option('--justification <text>', "why it is above its type's priority")
    .option('--blocking', "hold the workflow's gate")
    .option('--no-blocking', 'do not hold it')
    .option('-w, --workflow <id>', "default: HANDRAISE_WORKFLOW, or the key's name")
    .option('--stage <index>', "default: the workflow's current stage")
    .option('--task <id>', 'the task that it is about')
    .option('--chain <id>', 'the chain that it belongs to')
    .option('--role <name>', "who asks (default: HANDRAISE_ROLE, or the key's name)")
    .option('--assignee <person>', 'a Slack user id or an email address to mention')
    .option('--related <path>', 'a file to name on the card; repeatable', collect)
    .option('--metadata <json>', 'an object that comes back as sent')
    .option('--deadline <when>', 'when it expires: a duration, or a time with its zone')
    .option('--fallback <text>', 'what will be done if it expires')
    .option('--template <name>', "defaults from the operator's handraise.yml")
    .option('--callback-url <url>', 'where to send a webhook when it closes')
    .option('--idempotency-key <key>', 'a second run with this key gets the same item');
}
