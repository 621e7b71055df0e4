import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Handraise } from './client/handraise.ts';
import { readSettings } from './config/settings.ts';
import { startServer } from './server.ts';
import { createKey } from './service/keys.ts';
import { createLogger } from './service/log.ts';
import { openStore } from './store/open.ts';
import { ScriptedPerson } from './testing/person.ts';
import { readRules, type Rule, type TestPerson } from './testing/script.ts';

export type { Rule };

export interface TestService {
  /** An SDK client with an agent's key. */
  client: Handraise;
  /** The same address and key, for an agent that runs as another process. */
  env: { HANDRAISE_URL: string; HANDRAISE_KEY: string };
  /** For what only a person may do through the API. */
  humanKey: string;
  /** The sandbox's page, on which to watch a test. */
  sandboxUrl: string;
  person: TestPerson;
  /** Stops everything and deletes the database. It rejects if a rule could not be carried out. */
  close: () => Promise<void>;
}

// The HTTP server swaps these for faster ones of its own, and the process is not ours to change.
const { Request, Response } = globalThis;

/** Starts the service and the sandbox on free ports, with a person who follows `rules`. */
export async function startTestService(options: { rules?: Rule[] } = {}): Promise<TestService> {
  const rules = readRules(options.rules ?? []);
  const folder = await mkdtemp(join(tmpdir(), 'handraise-'));
  const config = join(folder, 'handraise.yml');
  await writeFile(config, '');
  // Nothing comes from the environment or the working directory, where real tokens may be.
  const settings = readSettings({
    PORT: '0',
    HANDRAISE_CONFIG: config,
    HANDRAISE_SWEEP: '* * * * * *',
  });
  const store = await openStore(join(folder, 'handraise.db'));
  const log = createLogger(process.stderr, 'error');
  const server = await startServer({ settings, store, log });
  Object.assign(globalThis, { Request, Response });

  const { url, service, sandbox } = server;
  if (!sandbox) throw new Error('The service started without its sandbox.');
  const key = await createKey(service, { name: 'test-agent', role: 'agent' });
  const humanKey = await createKey(service, { name: 'test-human', role: 'human' });
  const person = new ScriptedPerson(sandbox, new Handraise({ url, key: humanKey }), rules);

  async function close(): Promise<void> {
    try {
      await person.leave();
    } finally {
      await server.close();
      await store.close();
      await rm(folder, { recursive: true, force: true });
    }
  }

  let closed: Promise<void> | undefined;
  return {
    client: new Handraise({ url, key }),
    env: { HANDRAISE_URL: url, HANDRAISE_KEY: key },
    humanKey,
    sandboxUrl: sandbox.url,
    person,
    close: () => (closed ??= close()),
  };
}
