import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Environment, Program } from '../test/support/program.ts';

interface Replica {
  program: Program;
  url?: string;
  ready: Promise<unknown>;
}

/** The `handraise serve` processes of one database, and the load balancer in front of them. */
export class Fleet {
  /** The last words of each server that ended without being killed. */
  readonly crashes: string[] = [];
  readonly #replicas: (Replica | undefined)[];
  #turn = 0;

  constructor(
    size: number,
    private readonly command: string,
    private readonly folder: string,
    private readonly env: Environment,
  ) {
    this.#replicas = Array.from({ length: size });
  }

  async newKey(name: string) {
    const { code, stdout, stderr } = await this.#run('keys', 'create', name, '--role', 'agent')
      .ended;
    if (code !== 0) throw new Error(`No key was made. ${stderr}`);
    return stdout.trim();
  }

  /** Starts those that are down, and returns the place of one that it started. */
  revive() {
    const down = this.#replicas.indexOf(undefined);
    for (const place of this.#replicas.keys()) this.#replicas[place] ??= this.#serve(place);
    return down;
  }

  async ready() {
    await Promise.all(this.#replicas.map(async (replica) => replica?.ready));
  }

  /** The place of the one that last said that it sends to Slack. */
  get sender() {
    const sends = (log = '') =>
      log.lastIndexOf('This server now sends') > log.lastIndexOf('Another replica now sends');
    const place = this.#replicas.findIndex(
      (one) => one && sends(one.program.stdout + one.program.stderr),
    );
    return Math.max(place, 0);
  }

  async kill(victim: number) {
    const place = victim % this.#replicas.length;
    const replica = this.#replicas[place];
    this.#replicas[place] = undefined;
    await replica?.program.stop('SIGKILL');
  }

  async killAll() {
    await Promise.all(this.#replicas.map((_, place) => this.kill(place)));
  }

  /** Takes the servers in turn. A dead one's port is never called: it may be someone else's now. */
  async fetch(address: string, init?: RequestInit) {
    const urls = this.#replicas.flatMap((replica) => replica?.url ?? []);
    const url = urls[this.#turn++ % urls.length];
    if (!url) throw new Error('No server is up.');
    const { pathname, search } = new URL(address);
    return fetch(url + pathname + search, init);
  }

  #serve(place: number) {
    const program = this.#run('serve');
    const replica: Replica = {
      program,
      // One that ends before it listens was either killed or is counted below.
      ready: program.listening().then(
        (url) => (replica.url = url),
        () => {},
      ),
    };
    void program.ended.then(({ stdout, stderr }) => {
      appendFileSync(join(this.folder, `server-${place}.log`), `${stdout}${stderr}--- ended\n`);
      if (this.#replicas[place] !== replica) return;
      this.#replicas[place] = undefined;
      this.crashes.push(stderr.slice(-500));
    });
    return replica;
  }

  #run(...args: string[]) {
    return new Program(process.execPath, [this.command, ...args], {
      cwd: this.folder,
      env: this.env,
    });
  }
}
